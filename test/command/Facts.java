import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;

/** Prints what a JVM has made of its machine, and where the kernel has put its heap. */
public class Facts {
  static byte[] block;

  static String valueIn(String file, String key) throws Exception {
    for (String line : Files.readAllLines(Path.of(file)))
      if (line.startsWith(key)) return line.split("\\s+")[1];
    return "?";
  }

  /** The nodes that have pages of the process's own. */
  static String nodes() throws Exception {
    TreeSet<String> nodes = new TreeSet<>();
    for (String line : Files.readAllLines(Path.of("/proc/self/numa_maps")))
      for (String word : line.split(" "))
        if (!line.contains("file=") && word.startsWith("N")) nodes.add(word.split("=")[0]);
    return String.join(",", nodes);
  }

  static String answer(String question) throws Exception {
    switch (question) {
      case "cpus": return String.valueOf(Runtime.getRuntime().availableProcessors());
      case "pinned": return String.valueOf(
          valueIn("/proc/thread-self/status", "Cpus_allowed_list").matches("\\d+"));
      case "pages":
        return Long.parseLong(valueIn("/proc/self/smaps_rollup", "AnonHugePages")) < 49152
            ? "small" : "huge";
      case "nodes": return nodes();
      default: return question;
    }
  }

  public static void main(String[] questions) throws Exception {
    block = new byte[64 << 20];
    java.util.Arrays.fill(block, (byte) 1);
    for (int i = 0; i < questions.length; ++i) questions[i] = answer(questions[i]);
    System.out.println(String.join(" ", questions));
  }
}
