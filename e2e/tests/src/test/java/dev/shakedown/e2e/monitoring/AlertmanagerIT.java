package dev.shakedown.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The route that the manual offers, in a real Alertmanager on loopback. */
class AlertmanagerIT {
  private static final Pattern LISTENING =
      Pattern.compile("Listening on.* address=(127\\.0\\.0\\.1:\\d+)");

  @Test
  void everyAlertReachesTheChatAndOnlyACriticalOneTheOnCall(@TempDir Path folder) throws Exception {
    JsonNode rules =
        new YAMLMapper().readTree(Checkout.read("helm/rules/alerts.yaml")).at("/groups/0/rules");
    try (var chat = new Receiver();
        var onCall = new Receiver()) {
      Files.writeString(folder.resolve("chat"), chat.url());
      Files.writeString(folder.resolve("on-call"), onCall.url());
      Process alertmanager = start(folder);
      try {
        fire(folder, rules);

        List<JsonNode> paged = onCall.await(1);
        List<JsonNode> told = chat.await(rules.size() - 1);
        assertThat(paged.stream().map(AlertmanagerIT::words))
            .singleElement()
            .asString()
            .startsWith("ShakedownFaultActiveTooLong is firing");
        assertThat(Stream.concat(paged.stream(), told.stream()).map(AlertmanagerIT::words))
            .containsExactlyInAnyOrderElementsOf(
                rules
                    .valueStream()
                    .map(
                        rule ->
                            "%s is firing\n%s\n%s"
                                .formatted(
                                    rule.get("alert").asText(),
                                    rule.at("/annotations/summary").asText(),
                                    rule.at("/annotations/runbook_url").asText()))
                    .toList());
      } finally {
        alertmanager.destroyForcibly().waitFor();
      }
    }
  }

  private static String words(JsonNode message) {
    return message.at("/attachments/0/title").asText()
        + "\n"
        + message.at("/attachments/0/text").asText();
  }

  private static Process start(Path folder) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("alertmanager.yaml"),
            Checkout.read("helm/rules/alertmanager.yaml")
                .replace("/etc/alertmanager/secrets/shakedown", folder.toString()));
    return Command.of(
            "prometheus-alertmanager",
            "--config.file=" + config,
            "--storage.path=" + folder.resolve("data"),
            "--web.listen-address=127.0.0.1:0",
            "--cluster.listen-address=")
        .builder()
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  /** Each rule's alert, and one of someone else's. All are older than any group_wait. */
  private static void fire(Path folder, JsonNode rules) throws IOException, InterruptedException {
    String log =
        Await.until(
            "Alertmanager to listen",
            () -> Checkout.read(folder.resolve("log").toString()),
            LISTENING.asPredicate());
    String address = LISTENING.matcher(log).results().findFirst().orElseThrow().group(1);
    var alerts = new YAMLMapper().createArrayNode();
    String started = Instant.now().minusSeconds(600).toString();
    alerts
        .addObject()
        .put("startsAt", started)
        .putObject("labels")
        .put("alertname", "DiskFull")
        .put("severity", "critical");
    for (JsonNode rule : rules) {
      var alert = alerts.addObject().put("startsAt", started);
      alert.set("annotations", rule.get("annotations"));
      alert
          .putObject("labels")
          .put("alertname", rule.get("alert").asText())
          .put("severity", rule.at("/labels/severity").asText());
    }
    var request =
        HttpRequest.newBuilder(URI.create("http://%s/api/v2/alerts".formatted(address)))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(alerts.toString()));
    try (var client = HttpClient.newHttpClient()) {
      var response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }
  }
}
