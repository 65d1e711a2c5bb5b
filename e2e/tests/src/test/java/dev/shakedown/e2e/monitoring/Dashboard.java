package dev.shakedown.e2e.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shakedown.e2e.harness.Checkout;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One of the chart's Grafana dashboards. */
record Dashboard(String name, JsonNode json) {
  static final Set<String> MAP_QUERIES =
      Set.of(
          "audits: Map",
          "audits: Calls",
          "audits: Calls B",
          "audits: Calls C",
          "audits: Calls D",
          "audits: Calls by need");

  static List<Dashboard> all() throws IOException {
    try (var files = Files.list(Checkout.ROOT.resolve("helm/dashboards"))) {
      return files
          .sorted()
          .map(
              file ->
                  new Dashboard(
                      file.getFileName().toString().replace(".json", ""),
                      new KubernetesSerialization()
                          .unmarshal(Checkout.read(file.toString()), JsonNode.class)))
          .toList();
    }
  }

  List<JsonNode> panels() {
    return json.get("panels").valueStream().toList();
  }

  List<JsonNode> variables() {
    return json.at("/templating/list").valueStream().toList();
  }

  /** Each panel's and annotation's PromQL, under "dashboard: title", then " B" for a second. */
  Map<String, String> queries() {
    var queries = new LinkedHashMap<String, String>();
    for (var panel : panels()) {
      for (var target : panel.get("targets")) {
        var title = panel.get("title").asText() + " " + target.get("refId").asText();
        queries.put(name + ": " + title.replaceAll(" A$", ""), target.get("expr").asText());
      }
    }
    for (var annotation : json.at("/annotations/list")) {
      queries.put(name + ": " + annotation.get("name").asText(), annotation.get("expr").asText());
    }
    return queries;
  }
}
