package dev.tallybird.batch.internal;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.carry.Carrier;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A run's work directory, through which the driver and the tasks tell each other what does not fit the shuffle. */
final class JobFiles {
    private static final String DIRECTORY_KEY = "tallybird.work.directory";

    private static final String ROUND_KEY = "tallybird.round";

    private final int round;
    private final Path directory;
    private final FileSystem fileSystem;

    JobFiles(Configuration configuration) throws IOException {
        this.directory = new Path(configuration.get(DIRECTORY_KEY));
        this.round = configuration.getInt(ROUND_KEY, 1);
        this.fileSystem = directory.getFileSystem(configuration);
    }

    static JobFiles create(Configuration configuration, Path directory, JobSpec spec) throws IOException {
        configuration.set(DIRECTORY_KEY, directory.toString());
        var files = new JobFiles(configuration);
        files.write(new Path(directory, "spec"), spec);
        files.fileSystem.mkdirs(files.failures());
        return files;
    }

    /** Turns {@code configuration} to one of the run's jobs. */
    static JobFiles forRound(Configuration configuration, int round) throws IOException {
        configuration.setInt(ROUND_KEY, round);
        return new JobFiles(configuration);
    }

    /** Runs a task's body. Its report counts only if Hadoop commits the attempt; its failure is kept for the driver. */
    static void runTask(TaskInputOutputContext<?, ?, ?, ?> context, TaskBody body)
            throws IOException, InterruptedException {
        var files = new JobFiles(context.getConfiguration());
        try {
            var report = new JobReport(body.run(files));
            files.write(
                    new Path(
                            FileOutputFormat.getWorkOutputPath(context),
                            context.getTaskAttemptID().getTaskID().toString()),
                    report);
        } catch (IOException | RuntimeException | Error e) {
            files.recordFailure(context, e);
            throw e;
        }
    }

    int round() {
        return round;
    }

    JobSpec readSpec() throws IOException {
        return read(new Path(directory, "spec"), JobSpec.class);
    }

    /** Says which staged files each mapper of this job passes on. */
    void writeAssignment(List<List<JobReport.Staged>> byMapper) throws IOException {
        write(new Path(directory, "assignment-" + round), new Assignment(byMapper));
    }

    List<List<JobReport.Staged>> readAssignment() throws IOException {
        return read(new Path(directory, "assignment-" + round), Assignment.class)
                .byMapper();
    }

    FSDataOutputStream createStaged(String name) throws IOException {
        return fileSystem.create(new Path(directory, "staged/" + name));
    }

    FSDataInputStream openStaged(String name) throws IOException {
        return fileSystem.open(new Path(directory, "staged/" + name));
    }

    Path reports() {
        return new Path(directory, "reports-" + round);
    }

    JobReport readReports() throws IOException {
        var entries = new ArrayList<JobReport.Entry>();
        for (FileStatus file :
                fileSystem.listStatus(reports(), path -> path.getName().startsWith("task_"))) {
            entries.addAll(read(file.getPath(), JobReport.class).entries());
        }
        return new JobReport(entries);
    }

    /** The failure of the lowest-numbered task, and so of the earliest bad record. */
    Optional<TallybirdException> firstFailure() throws IOException {
        Optional<Path> first = Arrays.stream(fileSystem.listStatus(failures()))
                .map(FileStatus::getPath)
                .min(Comparator.comparing(Path::getName));
        return first.isEmpty()
                ? Optional.empty()
                : Optional.of(read(first.get(), TaskFailure.class).toException());
    }

    void delete() throws IOException {
        fileSystem.delete(directory, true);
    }

    private void recordFailure(TaskAttemptContext context, Throwable failure) {
        try {
            write(new Path(failures(), context.getTaskAttemptID().toString()), TaskFailure.of(failure));
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    private Path failures() {
        return new Path(directory, "failures");
    }

    private void write(Path file, Object value) throws IOException {
        byte[] bytes = Carrier.pack(value);
        try (OutputStream out = fileSystem.create(file)) {
            out.write(bytes);
        }
    }

    private <T> T read(Path file, Class<T> type) throws IOException {
        try (InputStream in = fileSystem.open(file)) {
            return Carrier.unpack(in.readAllBytes(), type);
        }
    }

    private record Assignment(List<List<JobReport.Staged>> byMapper) implements Serializable {}

    interface TaskBody {
        List<JobReport.Entry> run(JobFiles files) throws IOException, InterruptedException;
    }
}
