package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.job.UsageException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds jobs and platforms on the class path and in the user's jar. */
final class Catalog {
    static final JobOption JAR = new JobOption("--jar", "FILE", "a jar of your own; JOB may then be a class in it");
    static final JobOption PLATFORM = new JobOption("--platform", "P", "memory, batch or storm");

    /** The one platform that is no {@link PlatformProvider}: it stores nothing, so the launcher prints its result. */
    static final String MEMORY = "memory";

    private final ClassLoader loader;

    private Catalog(ClassLoader loader) {
        this.loader = loader;
    }

    /** Also makes the jar's classes visible to the engines, whose threads inherit this one's context class loader. */
    static Catalog open(Optional<String> jar) {
        ClassLoader loader = Catalog.class.getClassLoader();
        if (jar.isPresent()) {
            Path file = Path.of(jar.get());
            if (!Files.exists(file)) {
                throw new UsageException("--jar " + file + ": no such file");
            }
            try {
                loader = new URLClassLoader(new URL[] {file.toUri().toURL()}, loader);
            } catch (IOException e) {
                throw new TallybirdException("cannot open " + file + ": " + e.getMessage(), e);
            }
            Thread.currentThread().setContextClassLoader(loader);
        }
        return new Catalog(loader);
    }

    List<Job> jobs() {
        return ServiceLoader.load(Job.class, loader).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    String jobNames() {
        return String.join(", ", jobs().stream().map(Job::name).toList());
    }

    Job job(String name) {
        // Stopping at the first match leaves most of the class path's jars unopened.
        for (Job job : ServiceLoader.load(Job.class, loader)) {
            if (job.name().equals(name)) {
                return job;
            }
        }
        return instantiate(name);
    }

    PlatformProvider platform(String name) {
        var names = new ArrayList<>(List.of(MEMORY));
        for (PlatformProvider platform : ServiceLoader.load(PlatformProvider.class, loader)) {
            if (platform.name().equals(name)) {
                return platform;
            }
            names.add(platform.name());
        }
        throw new UsageException("unknown platform '" + name + "'; the platforms are " + String.join(", ", names));
    }

    private Job instantiate(String className) {
        try {
            Class<?> type = Class.forName(className, false, loader);
            if (!Job.class.isAssignableFrom(type)) {
                throw new UsageException(className + " does not implement " + Job.class.getName());
            }
            return type.asSubclass(Job.class).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new UsageException(
                    "unknown job '" + className + "'; give one of " + jobNames() + ", or a class in " + JAR.synopsis());
        } catch (InvocationTargetException e) {
            throw new TallybirdException("the constructor of " + className + " threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new UsageException(
                    className + " must be a public class with a public constructor that takes nothing");
        }
    }
}
