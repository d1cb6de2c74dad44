package dev.tallybird.batch.internal;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.carry.Carrier;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The job's work directory, through which the driver and the tasks tell each other what does not fit the shuffle. */
final class JobFiles {
    private static final String DIRECTORY_KEY = "tallybird.work.directory";

    private final Path directory;
    private final FileSystem fileSystem;

    JobFiles(Configuration configuration) throws IOException {
        this.directory = new Path(configuration.get(DIRECTORY_KEY));
        this.fileSystem = directory.getFileSystem(configuration);
    }

    static JobFiles create(Configuration configuration, Path directory, JobSpec spec) throws IOException {
        configuration.set(DIRECTORY_KEY, directory.toString());
        var files = new JobFiles(configuration);
        files.write(new Path(directory, "spec"), spec);
        files.fileSystem.mkdirs(files.failures());
        return files;
    }

    /** Runs a task's body. Its report counts only if Hadoop commits the attempt; its failure is kept for the driver. */
    static void runTask(TaskInputOutputContext<?, ?, ?, ?> context, TaskBody body)
            throws IOException, InterruptedException {
        var files = new JobFiles(context.getConfiguration());
        try {
            var report = new JobReport(body.run(files.read(new Path(files.directory, "spec"), JobSpec.class)));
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

    Path reports() {
        return new Path(directory, "reports");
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

    interface TaskBody {
        List<JobReport.Entry> run(JobSpec spec) throws IOException, InterruptedException;
    }
}
