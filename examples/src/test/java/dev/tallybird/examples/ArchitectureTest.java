package dev.tallybird.examples;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds which module may use which. Modules come from the root POM, so a new one is checked without being listed here. */
class ArchitectureTest {
    private static final Path ROOT = Path.of(System.getProperty("tallybird.root"));

    /** The one module that may use each heavy library, so that nobody else's users download it. */
    private static final Map<String, String> LIBRARY_OWNERS = Map.of(
            "org.apache.hadoop.",
            "platform-batch",
            "org.apache.kafka.",
            "connectors/kafka",
            "org.apache.storm.",
            "platform-storm",
            "redis.clients.",
            "stores/redis",
            "org.postgresql.",
            "stores/jdbc",
            "org.rocksdb.",
            "stores/rocksdb");

    private static final Map<String, JavaClasses> classesByModule = new HashMap<>();
    private static final Map<String, String> moduleByClass = new HashMap<>();

    @BeforeAll
    static void importModules() throws IOException {
        String pom = Files.readString(ROOT.resolve("pom.xml"));
        Pattern.compile("<module>(.*)</module>")
                .matcher(pom)
                .results()
                .map(match -> match.group(1))
                .forEach(module -> {
                    if (Files.isDirectory(classesOf(module))) {
                        classesByModule.put(module, new ClassFileImporter().importPath(classesOf(module)));
                        classesByModule.get(module).forEach(type -> moduleByClass.put(type.getName(), module));
                    }
                });
        assertThat(moduleByClass.values())
                .contains("algebra", "producer-core", "platform-batch", "platform-storm", "cli");
    }

    @Test
    void modulesUseOnlyWhatLiesBelowThem() {
        var violations = new ArrayList<String>();
        classesByModule.forEach((module, classes) -> {
            for (JavaClass type : classes) {
                for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                    if (!mayUse(
                            module,
                            dependency.getTargetClass().getBaseComponentType().getName())) {
                        violations.add(module + ": " + dependency.getDescription());
                    }
                }
            }
        });
        assertThat(violations).isEmpty();
    }

    @Test
    void packagesHaveNoCycles() {
        List<Path> all = classesByModule.keySet().stream()
                .map(ArchitectureTest::classesOf)
                .toList();
        slices().matching("dev.(**)").should().beFreeOfCycles().check(new ClassFileImporter().importPaths(all));
    }

    private static boolean mayUse(String module, String className) {
        for (Map.Entry<String, String> library : LIBRARY_OWNERS.entrySet()) {
            if (className.startsWith(library.getKey())) {
                // A server's fixture is named like the module that uses the server.
                return module.equals(library.getValue())
                        || module.equals(library.getValue().replaceFirst(".*/", "testkit-servers/"));
            }
        }
        String used = moduleByClass.getOrDefault(className, module);
        return used.equals(module) || module.equals("examples") || below(module).contains(used);
    }

    private static Set<String> below(String module) {
        return switch (module) {
            case "algebra" -> Set.of();
            case "producer-core" -> Set.of("algebra");
            default ->
                module.startsWith("connectors/")
                        ? Set.of("algebra", "producer-core", "connectors/files")
                        : Set.of("algebra", "producer-core");
        };
    }

    private static Path classesOf(String module) {
        return ROOT.resolve(module).resolve("target/classes");
    }
}
