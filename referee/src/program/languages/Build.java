// Compiles Java sources whatever their files are called, and writes the class to start into `main-class`.

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

final class Build {
    private static final Path CLASSES = Path.of("classes");

    /** A source file that claims to be rightly named for any public class. */
    private static final class Source extends SimpleJavaFileObject {
        private final Path path;

        Source(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public String getName() {
            return path.normalize().toString();
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(path);
        }
    }

    public static void main(String[] files) throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        for (String file : files) {
            sources.add(new Source(Path.of(file)));
        }
        Files.createDirectories(CLASSES);
        List<String> options = List.of("-proc:none", "-d", CLASSES.toString());
        if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources).call()) {
            System.exit(1);
        }
        List<String> mains = classesWithMain();
        List<String> usual = mains.stream().filter(name -> name.matches("(.*\\.)?(Solution|Player)")).toList();
        List<String> candidates = usual.isEmpty() ? mains : usual;
        if (candidates.size() != 1) {
            System.err.println("expected one class with a main method, such as Solution or Player, but found " + candidates);
            System.exit(1);
        }
        Files.writeString(Path.of("main-class"), candidates.get(0));
    }

    private static List<String> classesWithMain() throws IOException, ClassNotFoundException {
        List<String> names = new ArrayList<>();
        try (var loader = new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, null);
                Stream<Path> files = Files.walk(CLASSES)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                String name = CLASSES.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
                // Not initialised, so none of the submission's code runs here.
                for (var method : Class.forName(name, false, loader).getDeclaredMethods()) {
                    if (method.getName().equals("main") && Modifier.isStatic(method.getModifiers()) && !names.contains(name)) {
                        names.add(name);
                    }
                }
            }
        }
        return names;
    }
}
