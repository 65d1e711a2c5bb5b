package dev.shakedown.app.probe;

import java.util.UUID;

/** Fills in the placeholders of a request. */
final class RequestTemplate {
  private final String idPrefix;

  RequestTemplate(String runId) {
    // A baseline that is measured again must not repeat the ids of the first try.
    idPrefix = runId + "-" + UUID.randomUUID().toString().substring(0, 4) + "-";
  }

  String fill(String template, Attempt attempt) {
    return template
        .replace("$(REQUEST_ID)", idPrefix + attempt.sequence)
        .replace("$(SEQUENCE)", Long.toString(attempt.sequence))
        .replace("$(TIMESTAMP)", Long.toString(attempt.due.toEpochMilli()));
  }
}
