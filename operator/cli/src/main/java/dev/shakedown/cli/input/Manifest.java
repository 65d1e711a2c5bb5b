package dev.shakedown.cli.input;

import static dev.shakedown.core.text.Wording.quoted;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shakedown.api.Names;
import dev.shakedown.cli.BadInputException;
import dev.shakedown.core.kube.model.Kind;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Kubernetes object or other mapping, and the lines that its fields come from. */
public final class Manifest {
  /** A ConfigMap may well hold a template for another program. */
  private static final Set<String> CORE_KINDS =
      Stream.of(Kind.values())
          .map(Kind::kind)
          .filter(kind -> !kind.equals("ConfigMap"))
          .collect(toSet());

  /** Slow to make, and an audit needs none, so it is made once and on first use. */
  private static final class Typed {
    static final KubernetesSerialization SERIALIZATION =
        new KubernetesSerialization(
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES), false);
  }

  private final Mapping tree;
  private final Function<String, Location> origin;

  /**
   * Pairs a tree with its origin.
   *
   * @param origin from a field's path to the line that a person would edit
   */
  public Manifest(Mapping tree, Function<String, Location> origin) {
    this.tree = tree;
    this.origin = origin;
  }

  public Manifest(String file, Mapping tree) {
    this(tree, field -> new Location(file, tree.lineOf(field)));
  }

  /**
   * Every object in the files and folders named, with Lists unpacked and other YAML passed over.
   *
   * @throws BadInputException for all files that cannot be read, or when there is no object at all
   */
  public static List<Manifest> readAll(List<String> arguments) {
    return readAll(arguments, Scalars.TEXT);
  }

  /** As {@link #readAll(List)}, for objects that go to {@link #as} rather than to an audit. */
  public static List<Manifest> readAllTyped(List<String> arguments) {
    return readAll(arguments, Scalars.TYPED);
  }

  private static List<Manifest> readAll(List<String> arguments, Scalars scalars) {
    var manifests = new ArrayList<Manifest>();
    var problems = new ArrayList<String>();
    var named = new HashSet<>(arguments);
    for (var file : Sources.expand(arguments)) {
      var name = Sources.nameOf(file);
      try {
        manifests.addAll(parse(name, Sources.read(file, name), named.contains(file), scalars));
      } catch (BadInputException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new BadInputException(problems.toArray(String[]::new));
    }
    if (manifests.stream().allMatch(Manifest::isKustomization)) {
      throw noneIn(arguments);
    }
    return manifests;
  }

  public static BadInputException noneIn(List<String> arguments) {
    return new BadInputException(
        arguments.stream()
            .map(
                argument ->
                    "%s%s: no Kubernetes object found: no document has an apiVersion, a kind and a name"
                        .formatted(
                            Sources.nameOf(argument),
                            Files.isDirectory(Path.of(argument)) ? "" : ":1"))
            .toArray(String[]::new));
  }

  static List<Manifest> parse(String file, String text, boolean named, Scalars scalars) {
    var manifests = new ArrayList<Manifest>();
    for (var document : documents(file, text, named, scalars)) {
      collect(file, document.root(), document.templateLine(), manifests);
    }
    return manifests;
  }

  /** The objects that a renderer printed. Braces in them are not templates any more. */
  public static List<Manifest> rendered(String name, String text) {
    var manifests = new ArrayList<Manifest>();
    trees(name, text).forEach(tree -> collect(name, tree, 0, manifests));
    return manifests;
  }

  /** The documents of a text that are not empty. */
  public static List<Object> trees(String file, String text) {
    return documents(file, text, true, Scalars.TEXT).stream()
        .<Object>flatMap(document -> Stream.ofNullable(document.root()))
        .toList();
  }

  /** The one mapping of a file such as Chart.yaml. An empty file has an empty one. */
  public static Manifest settings(String file, String text) {
    var all = mappings(file, text);
    if (all.size() > 1) {
      throw all.get(1).problem("", "this file takes one document, and here is a second");
    }
    return all.isEmpty() ? new Manifest(file, new Mapping(1)) : all.getFirst();
  }

  /** The documents of a text, each of which must be a mapping. */
  public static List<Manifest> mappings(String file, String text) {
    var mappings = new ArrayList<Manifest>();
    for (var tree : trees(file, text)) {
      if (!(tree instanceof Mapping mapping)) {
        throw BadInputException.at(file, 1, "this must hold keys and values, as in `key: value`");
      }
      mappings.add(new Manifest(file, mapping));
    }
    return mappings;
  }

  private static List<Document> documents(
      String file, String text, boolean named, Scalars scalars) {
    if (!named && file.endsWith(".json") && !text.contains("apiVersion")) {
      return List.of(); // Folders hold JSON dialects that are none of our business.
    }
    if (!JsonParser.looksLikeJson(text)) {
      return YamlParser.parse(file, text, scalars);
    }
    try {
      return JsonParser.parse(file, text, scalars);
    } catch (BadInputException notJson) {
      try {
        return YamlParser.parse(file, text, scalars); // YAML's flow style starts the same way.
      } catch (BadInputException _) {
        throw notJson;
      }
    }
  }

  private static void collect(
      String file, @Nullable Object node, int templateLine, List<Manifest> manifests) {
    if (node instanceof List<?> items) {
      items.forEach(item -> collect(file, item, templateLine, manifests));
    }
    if (!(node instanceof Mapping tree)) {
      return;
    }
    var kind = tree.text("kind");
    var manifest = new Manifest(file, tree);
    boolean read =
        CORE_KINDS.contains(kind)
            && (tree.containsKey("metadata") || tree.containsKey("apiVersion"));
    if (templateLine > 0
        && tree.containsKey("apiVersion")
        && (read || manifest.name().isEmpty() || manifest.name().contains("{{"))) {
      throw Document.unrendered(file, templateLine);
    }
    if (kind.endsWith("List") && tree.containsKey("items")) {
      for (var item : tree.list("items")) {
        if (item instanceof Mapping member && !member.containsKey("kind")) {
          // An API server leaves both out of the items of a typed list.
          member.put("kind", kind.substring(0, kind.length() - "List".length()), member.line());
          member.put("apiVersion", tree.get("apiVersion"), member.line());
        }
        collect(file, item, templateLine, manifests);
      }
    } else if (manifest.isKustomization()
        || !(kind.isEmpty() || manifest.apiVersion().isEmpty() || manifest.name().isEmpty())) {
      manifests.add(manifest);
    } else if (read) {
      throw manifest.problem(
          "metadata",
          "this %s has no %s"
              .formatted(kind, manifest.apiVersion().isEmpty() ? "apiVersion" : "metadata.name"));
    } else if (kind.isEmpty() && tree.containsKey("apiVersion") && !manifest.name().isEmpty()) {
      throw manifest.problem(
          "kind", "the object %s has no kind".formatted(quoted(manifest.name())));
    }
  }

  public String file() {
    return locate("").file();
  }

  public String apiVersion() {
    return tree.text("apiVersion");
  }

  public String kind() {
    return tree.text("kind");
  }

  public String name() {
    var name = tree.text("metadata", "name");
    return name.isEmpty() ? tree.text("metadata", "generateName") : name;
  }

  /** Empty when it names none. */
  public String namespace() {
    return tree.text("metadata", "namespace");
  }

  public boolean isShakedown(String kind) {
    return kind().equals(kind) && apiVersion().startsWith(Names.GROUP + "/");
  }

  public boolean hasField(String... keys) {
    return tree.at(keys) != null;
  }

  /** The object as a Java type, less the fields that the type does not have. */
  public <T> T as(Class<T> type) {
    try {
      return Typed.SERIALIZATION.convertValue(tree, type);
    } catch (IllegalArgumentException e) {
      throw problem(
          "",
          "not a valid %s: %s"
              .formatted(kind(), String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }

  public Location locate(String field) {
    return origin.apply(field);
  }

  /** The mapping at a path of keys, with its own lines. */
  public Manifest below(String... keys) {
    var path = String.join(".", keys);
    return new Manifest(tree.mapping(keys), field -> locate(path + "." + field));
  }

  /** The mappings in the list under a key, each with its own lines. */
  public List<Manifest> items(String key) {
    var items = new ArrayList<Manifest>();
    var list = tree.list(key);
    for (int i = 0; i < list.size(); i++) {
      var path = key + "[" + i + "].";
      if (list.get(i) instanceof Mapping item) {
        items.add(new Manifest(item, field -> locate(path + field)));
      }
    }
    return items;
  }

  public BadInputException problem(String field, String cause) {
    return locate(field).problem(cause);
  }

  public Mapping tree() {
    return tree;
  }

  public boolean isKustomization() {
    return apiVersion().startsWith("kustomize.config.k8s.io/")
        || (kind().equals("Kustomization") && apiVersion().isEmpty());
  }
}
