<?xml version="1.0" encoding="UTF-8"?>
<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:tallybird.driver.log}">
      <PatternLayout pattern="%d{HH:mm:ss.SSS} %p %c{1} %t: %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
