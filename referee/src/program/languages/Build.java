// Compiles Java sources whatever their files are called, and writes the class to start into `main-class`.
// usage: Build.java OUTPUT CLASS_PATH MAIN [SOURCES...]
// With no sources, OUTPUT is the folder or the jar that another compiler has filled. It runs on Java 11.

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

final class Build {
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
            String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            // A letter from an older encoding may stand in a name.
            return text.replace('\uFFFD', '$');
        }
    }

    public static void main(String[] args) throws Exception {
        Path output = Path.of(args[0]);
        String classPath = args[1];
        String mainFile = Path.of(args[2]).getFileName().toString();
        List<JavaFileObject> sources = Arrays.stream(args).skip(3).map(Path::of).map(Source::new).collect(Collectors.toList());
        if (!sources.isEmpty()) {
            Files.createDirectories(output);
            // With a source path of no sources, a file called Scanner.java is not taken for that class.
            String classes = output.toString();
            List<String> options = List.of("-proc:none", "-d", classes, "-sourcepath", classes, "-cp", classes + ":" + classPath);
            if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources).call()) {
                System.exit(1);
            }
        }
        List<String> mains = classesWithMain(output, classPath, mainFile);
        if (mains.isEmpty()) {
            System.err.println("no class in " + mainFile + " has a main method");
            System.exit(1);
        }
        String stem = mainFile.replaceFirst("\\.[^.]*$", "");
        List<String> usual = List.of("Main", "Player", "Solution", stem, stem + "Kt");
        // The later in that list, the likelier.
        mains.sort(Comparator.comparing(name -> -usual.lastIndexOf(name.replaceFirst(".*\\.", ""))));
        Files.writeString(Path.of("main-class"), mains.get(0));
    }

    private static List<String> classesWithMain(Path output, String classPath, String mainFile) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String part : (output + ":" + classPath).split(":")) {
            urls.add(Path.of(part).toUri().toURL());
        }
        Path top = Files.isDirectory(output) ? output : FileSystems.newFileSystem(output, (ClassLoader) null).getPath("/");
        List<String> names = new ArrayList<>();
        try (var loader = new URLClassLoader(urls.toArray(new URL[0])); Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().collect(Collectors.toList())) {
                String name = top.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
                // A class file holds the name of its source. Scala's `A$` is the object behind the class `A`.
                if (name.endsWith("$") || !ascii(Files.readAllBytes(file)).contains(ascii(mainFile.getBytes(StandardCharsets.UTF_8)))) {
                    continue;
                }
                // Not initialised, so none of the submission's code runs here.
                if (Arrays.stream(Class.forName(name, false, loader).getDeclaredMethods()).anyMatch(method -> method.getName().equals("main"))) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    /** Class files spell other characters in their own way. */
    private static String ascii(byte[] bytes) {
        return new String(bytes, StandardCharsets.US_ASCII).replace("\uFFFD", "");
    }
}
