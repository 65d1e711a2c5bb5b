package dev.shakedown.app.notify;

import dev.shakedown.core.notify.Notice.Subject;
import java.util.Map;
import java.util.Optional;

/** What notifications need of the cluster. The first four throw while the API server is away. */
interface NotifyApi {
  /** Empty if nothing has been saved. */
  String load();

  void save(String outbox);

  /** The Namespace's annotation, or an empty text. */
  String choiceOf(String namespace);

  /** Nothing if there is no such Secret. */
  Optional<Map<String, String>> secret(String name);

  /** Writes a Warning Event, in the background. */
  void warn(Subject subject, String reason, String message);
}
