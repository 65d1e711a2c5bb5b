package dev.shakedown.core.notify;

import dev.shakedown.core.notify.Notice.Occasion;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The body that each kind of destination takes, as a value to write as JSON. */
public enum WebhookFormat {
  /** Block Kit, for an incoming webhook. A header takes 150 characters, and a section 3,000. */
  Slack,
  /** An Adaptive Card, for a workflow's webhook. A message takes 28 kB. */
  Teams,
  /** Version 1.0, in the structured mode of the HTTP binding. */
  CloudEvents;

  private static final int TITLE = 150;
  private static final int TEXT = 1_000;
  private static final int LINE = 500;
  private static final int ALL_LINES = 2_900;

  public String contentType() {
    return (this == CloudEvents ? "application/cloudevents+json" : "application/json")
        + "; charset=utf-8";
  }

  public Map<String, Object> body(Notice notice) {
    return switch (this) {
      case Slack -> slack(notice);
      case Teams -> teams(notice);
      case CloudEvents -> cloudEvent(notice);
    };
  }

  private static Map<String, Object> slack(Notice notice) {
    String title = ChatText.inert(notice.title(), TITLE);
    var command = Map.of("type", "text", "text", notice.subject().command());
    var code = Map.of("type", "rich_text_preformatted", "elements", List.of(command));
    return Map.of(
        "text",
        title,
        "mrkdwn",
        false,
        "unfurl_links",
        false,
        "blocks",
        List.of(
            plainBlock("header", title),
            plainBlock("section", ChatText.inert(notice.text(), TEXT)),
            plainBlock("section", String.join("\n", lines(notice))),
            Map.of("type", "rich_text", "elements", List.of(code))));
  }

  private static Map<String, Object> plainBlock(String type, String text) {
    return Map.of("type", type, "text", Map.of("type", "plain_text", "text", text, "emoji", false));
  }

  private static Map<String, Object> teams(Notice notice) {
    String color =
        switch (notice.occasion()) {
          case Failed, Finding -> "Attention";
          case Paused -> "Warning";
          case Recovered -> "Good";
          case Finished -> "Default";
        };
    var body = new ArrayList<Map<String, Object>>();
    body.add(
        textRun(
            ChatText.inert(notice.title(), TITLE),
            Map.of("weight", "Bolder", "size", "Medium", "color", color)));
    body.add(textRun(ChatText.inert(notice.text(), TEXT), Map.of()));
    lines(notice).forEach(line -> body.add(textRun(line, Map.of("isSubtle", true))));
    body.add(textRun(notice.subject().command(), Map.of("fontType", "Monospace")));
    var card =
        Map.of(
            "$schema", "http://adaptivecards.io/schemas/adaptive-card.json",
            "type", "AdaptiveCard",
            "version", "1.2",
            "body", body);
    return Map.of(
        "type",
        "message",
        "attachments",
        List.of(Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card)));
  }

  /** A TextBlock or a FactSet would read Markdown. A TextRun does not. */
  private static Map<String, Object> textRun(String text, Map<String, Object> style) {
    var run = new TreeMap<>(style);
    run.put("type", "TextRun");
    run.put("text", text);
    return Map.of("type", "RichTextBlock", "inlines", List.of(run));
  }

  /** As many as fit. */
  private static List<String> lines(Notice notice) {
    var lines = new ArrayList<String>();
    int room = ALL_LINES;
    for (String line : notice.lines()) {
      String inert = ChatText.inert(line, LINE);
      room -= inert.length() + 1;
      if (room >= 0) {
        lines.add(inert);
      }
    }
    return lines;
  }

  private static Map<String, Object> cloudEvent(Notice notice) {
    var data = new TreeMap<>(notice.data());
    data.put("resource", notice.subject());
    data.put("title", notice.title());
    data.put("message", notice.text());
    data.put("command", notice.subject().command());
    String kind = notice.occasion() == Occasion.Finding ? "audit" : "experiment";
    return Map.of(
        "specversion", "1.0",
        "id", notice.id(),
        "source", notice.subject().path(),
        "type",
            "dev.shakedown.%s.%s"
                .formatted(kind, notice.occasion().name().toLowerCase(Locale.ROOT)),
        "subject", notice.subject().toString(),
        "time", notice.time().toString(),
        "datacontenttype", "application/json",
        "data", data);
  }
}
