package dev.shakedown.app.notify;

import dev.shakedown.api.Names;
import dev.shakedown.app.Settings;
import dev.shakedown.app.telemetry.RunEvents;
import dev.shakedown.core.notify.Notice.Subject;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The outbox is a ConfigMap that the chart makes, so the operator needs no right to create one. */
record LiveNotifyApi(KubernetesClient client, Settings settings, RunEvents events)
    implements NotifyApi {
  private static final String KEY = "outbox.json";

  @Override
  public String load() {
    ConfigMap stored = outbox().get();
    return stored == null ? "" : stored.getData().getOrDefault(KEY, "");
  }

  @Override
  public void save(String outbox) {
    ConfigMap stored = outbox().require();
    client.resource(stored.edit().addToData(KEY, outbox).build()).update();
  }

  @Override
  public String choiceOf(String namespace) {
    Namespace found = client.namespaces().withName(namespace).get();
    return found == null
        ? ""
        : found.getMetadata().getAnnotations().getOrDefault(Names.NOTIFY_ANNOTATION, "");
  }

  @Override
  public Optional<Map<String, String>> secret(String name) {
    Secret secret = client.secrets().inNamespace(settings.namespace()).withName(name).get();
    if (secret == null) {
      return Optional.empty();
    }
    var values = new HashMap<>(secret.getData());
    values.replaceAll(
        (_, value) ->
            new String(Base64.getDecoder().decode(value), StandardCharsets.UTF_8).strip());
    return Optional.of(values);
  }

  @Override
  public void warn(Subject subject, String reason, String message) {
    var about =
        new ObjectReferenceBuilder()
            .withApiVersion(Names.GROUP + "/" + Names.VERSION)
            .withKind(subject.kind())
            .withNamespace(subject.namespace())
            .withName(subject.name())
            .withUid(subject.uid());
    events.post(about.build(), true, reason, message);
  }

  private Resource<ConfigMap> outbox() {
    return client
        .configMaps()
        .inNamespace(settings.namespace())
        .withName(settings.release() + "-outbox");
  }
}
