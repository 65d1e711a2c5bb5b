package dev.shakedown.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the fields of CRDs as a Markdown page. */
final class ApiReference {
  private final StringBuilder page =
      new StringBuilder(
          """
          # API reference

          Generated from `operator/api` by `make crds`. Both kinds are namespaced, in `shakedown.dev/v1alpha1`. A duration is
          written as `500ms`, `30s` or `1m30s`.
          """);

  /** Where each shape is described: at the first of its shortest paths. */
  private final Map<JsonNode, String> described = new HashMap<>();

  private ApiReference() {}

  static String of(List<JsonNode> crds) {
    var reference = new ApiReference();
    crds.forEach(reference::kind);
    return reference.page.toString();
  }

  private void kind(JsonNode crd) {
    described.clear();
    String kind = crd.at("/spec/names/kind").asText();
    page.append(
        "\n## %s\n\nShort name: `%s`.\n"
            .formatted(kind, crd.at("/spec/names/shortNames/0").asText()));
    for (String part : List.of("spec", "status")) {
      page.append(
          "\n### %s %s\n\n| Field | Type | Description |\n|---|---|---|\n".formatted(kind, part));
      JsonNode schema = crd.at("/spec/versions/0/schema/openAPIV3Schema/properties/" + part);
      place(schema);
      fields("", schema);
    }
  }

  private void place(JsonNode root) {
    var queue = new ArrayDeque<>(List.of(Map.entry("", root)));
    while (!queue.isEmpty()) {
      var parent = queue.remove();
      for (var field : parent.getValue().path("properties").properties()) {
        JsonNode schema = field.getValue();
        JsonNode element = schema.has("items") ? schema.get("items") : schema;
        String path = parent.getKey() + field.getKey() + (schema.has("items") ? "[]" : "");
        if (!element.path("properties").isEmpty()
            && described.putIfAbsent(element.get("properties"), path) == null) {
          queue.add(Map.entry(path + ".", element));
        }
      }
    }
  }

  private void fields(String prefix, JsonNode parent) {
    for (var field : parent.path("properties").properties()) {
      JsonNode schema = field.getValue();
      JsonNode element = schema.has("items") ? schema.get("items") : schema;
      String path = prefix + field.getKey() + (schema.has("items") ? "[]" : "");
      String home = described.getOrDefault(element.path("properties"), path);
      String elsewhere = home.equals(path) ? null : home;
      boolean required =
          parent
              .path("required")
              .valueStream()
              .anyMatch(name -> name.asText().equals(field.getKey()));
      String notes =
          (required ? " Required." : "")
              + (schema.has("default")
                  ? " Default: `%s`."
                      .formatted(
                          schema.get("default").isTextual()
                              ? schema.get("default").asText()
                              : schema.get("default"))
                  : "")
              + (elsewhere == null ? "" : " It has the fields of `%s`.".formatted(elsewhere));
      page.append(
          "| `%s` | %s | %s%s |\n"
              .formatted(
                  path,
                  typeOf(element),
                  schema.get("description").asText().replaceAll("[|<*$]", "\\\\$0"),
                  notes));
      if (elsewhere == null) {
        fields(path + ".", element);
      }
    }
  }

  private static String typeOf(JsonNode schema) {
    if (schema.has("enum")) {
      return schema.get("enum").valueStream().map(JsonNode::asText).collect(joining(", "));
    }
    if (schema.path("pattern").asText().equals(Durations.SYNTAX)) {
      return "duration";
    }
    if (schema.has("minimum") && schema.has("maximum")) {
      return "%d to %d".formatted(schema.get("minimum").asLong(), schema.get("maximum").asLong());
    }
    return schema.has("additionalProperties")
        ? "map"
        : schema.has("format") ? "time" : schema.path("type").asText("integer or string");
  }
}
