# Sourced by bin/tallybird and bin/demo, which set $root to the checkout. Builds the project when it must be built,
# and defines java_command.

target=$root/examples/target
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "tallybird: $*" >&2
  exit 1
}

# The class path holds absolute names, so a checkout that has moved is built again, as is one with newer sources.
is_built() {
  [[ -f $target/tallybird-examples.jar && -f $target/classpath.txt && $(<"$target/classpath.txt") == *"$root/cli/"* ]] &&
    [[ -z $(cd "$root" && find . \( -name '.?*' -o -name target -o -name test -o -name benchmarks \) \
      ! -path '*/src/main/*' -prune -o \( -name pom.xml -o -path '*/src/main/*' \) -newer "$target/classpath.txt" -print -quit) ]]
}

build() {
  command -v mvn >/dev/null || fail "Maven 3.8 or newer is needed to build, and mvn is not on the PATH"
  echo "Building Tallybird..." >&2
  (cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    mvn --batch-mode --quiet -Dmaven.test.skip -pl examples -am package) </dev/null >"$root/target/build.log" 2>&1 || {
    tail -n 30 "$root/target/build.log" >&2
    fail "the build failed (log: $root/target/build.log)"
  }
}

# Runs a function while no other launcher does. The lock is a link to its owner's process id, since macOS has no flock.
locked() (
  lock=$root/target/build.lock
  mkdir -p "$root/target" && [[ -w $root/target ]] || fail "cannot build, since $root is read-only"
  until ln -s "${BASHPID:-$$}" "$lock" 2>/dev/null; do
    if owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null; then
      rm -f "$lock"
    else
      sleep 0.2
    fi
  done
  trap 'rm -f "$lock"' EXIT
  "$@"
)

build_if_needed() {
  is_built || build
}

command -v "$java" >/dev/null || fail "cannot find $java; install JDK 17 or newer, or correct JAVA_HOME"
is_built || locked build_if_needed

java_command=(
  # Java decodes arguments and file names by the locale.
  env LC_ALL=C.UTF-8 "$java" -XX:+UseParallelGC
  # Newer JDKs would warn of RocksDB's native library, and of Hadoop's and Storm's use of Unsafe.
  --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow
  # The JVM's own warnings would go to standard output.
  -Xlog:disable -Xlog:all=warning:stderr
  -cp "$target/tallybird-examples.jar:$(<"$target/classpath.txt")"
)

# An archive of the classes that a batch run loads takes a quarter off a small run. It fits one build and one JVM.
jvm=$(readlink -f "$(command -v "$java")")
archive=$target/classes${jvm//\//-}.jsa

is_archived() {
  [[ $archive -nt $target/classpath.txt && $archive -nt $jvm ]]
}

# Leaves an empty file if the JVM makes no archive, so that it is not asked again.
archive_if_needed() {
  is_archived && return
  local scratch=$target/archiving
  rm -rf "$scratch" && mkdir "$scratch"
  "${java_command[@]}" -XX:ArchiveClassesAtExit="$scratch/classes.jsa" dev.tallybird.cli.Main \
    run wordcount --platform batch --input "$root/pom.xml" --data "$scratch/data" </dev/null >/dev/null 2>&1 ||
    rm -f "$scratch/classes.jsa"
  touch "$scratch/classes.jsa" && mv -f "$scratch/classes.jsa" "$archive"
  rm -rf "$scratch"
}

is_archived || [[ ! -w $target ]] || locked archive_if_needed
if is_archived && [[ -s $archive ]]; then
  # The JVM does without an archive that does not fit, and need not say so.
  java_command+=(-XX:SharedArchiveFile="$archive" '-Xlog:cds*=off:stderr')
fi

read -r -d '' -a java_options <<<"${JAVA_OPTS:-}" || true
java_command+=(${java_options[@]+"${java_options[@]}"})
