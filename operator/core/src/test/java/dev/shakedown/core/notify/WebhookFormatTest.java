package dev.shakedown.core.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class WebhookFormatTest {
  private static final String COMMAND = "kubectl -n shop describe resilienceexperiment try";

  @Provide
  Arbitrary<String> markup() {
    return Arbitraries.of(
            "<!channel>",
            "<@U1>",
            "@here",
            "<at>all</at>",
            "<https://a.example|x>",
            "[x](y)",
            "http",
            ":",
            "/",
            "//",
            "www",
            ".",
            "mailto:",
            "]",
            "(",
            "{",
            "{{DATE(",
            "\u200b",
            "\u202e",
            "\n",
            " ",
            "😀",
            "語".repeat(400),
            "\"".repeat(400))
        .list()
        .ofMinSize(1)
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 300)
  void slackGetsOnlyInertPlainTextWithinItsLimits(@ForAll("markup") String text) {
    JsonNode body = body(WebhookFormat.Slack, text);
    JsonNode blocks = body.get("blocks");

    assertInert(body.get("text").asText());
    assertThat(blocks.at("/0/text/text").asText()).hasSizeBetween(1, 150);
    for (int i = 0; i < 3; i++) {
      assertThat(blocks.get(i).at("/text/type").asText()).isEqualTo("plain_text");
      assertThat(blocks.get(i).at("/text/text").asText()).hasSizeBetween(1, 3000);
      assertInert(blocks.get(i).at("/text/text").asText());
    }
    assertThat(blocks.at("/3/elements/0/elements/0/text").asText()).isEqualTo(COMMAND);
  }

  @Property(seed = "2", tries = 300)
  void teamsGetsOnlyInertTextRunsWithinItsLimit(@ForAll("markup") String text) {
    JsonNode body = body(WebhookFormat.Teams, text);
    JsonNode elements = body.at("/attachments/0/content/body");

    assertThat(body.toString().getBytes(StandardCharsets.UTF_8).length).isLessThan(28_000);
    assertThat(Set.copyOf(elements.findValuesAsText("type")))
        .containsOnly("RichTextBlock", "TextRun");
    assertThat(elements.findValuesAsText("text"))
        .endsWith(COMMAND)
        .allSatisfy(WebhookFormatTest::assertInert);
  }

  @Test
  void aCloudEventHasItsRequiredAttributesAndTheTextAsItIs() {
    JsonNode event = body(WebhookFormat.CloudEvents, "<b>");

    assertThat(
            Stream.of("specversion", "id", "source", "type", "time")
                .map(it -> event.get(it).asText()))
        .containsExactly(
            "1.0",
            "id",
            "/apis/shakedown.dev/v1alpha1/namespaces/shop/resilienceexperiments/try",
            "dev.shakedown.experiment.failed",
            "2027-01-08T12:00:00Z");
    assertThat(event.at("/data/message").asText()).isEqualTo("<b>");
  }

  private static void assertInert(String text) {
    assertThat(text)
        .doesNotContain("<", ">", "@", "://", "](", "{{", "\u202e")
        .doesNotContainPattern("\\b(www\\.[^.]|mailto:)|\\p{Cs}");
  }

  private static JsonNode body(WebhookFormat format, String text) {
    var notice =
        new Notice(
            "id",
            Occasion.Failed,
            Instant.parse("2027-01-08T12:00:00Z"),
            new Subject("ResilienceExperiment", "shop", "try", "u"),
            text,
            text,
            Collections.nCopies(20, text),
            Map.of());
    return new JsonMapper().valueToTree(format.body(notice));
  }
}
