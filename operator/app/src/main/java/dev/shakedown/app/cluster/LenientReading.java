package dev.shakedown.app.cluster;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.shakedown.api.experiment.ExperimentSpec;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one stored experiment that this version cannot read from stopping the watch for all. Its
 * spec becomes null, and the experiment Stalled: an unknown field might have been a limit.
 */
@Singleton
final class LenientReading implements KubernetesClientObjectMapperCustomizer {
  private static final ObjectMapper STRICT = new ObjectMapper();

  @Override
  public void customize(ObjectMapper mapper) {
    mapper.disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    mapper.enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL);
    mapper.addMixIn(ObjectMeta.class, WithoutManagedFields.class);
    mapper.registerModule(
        new SimpleModule("lenient-reading")
            .addDeserializer(ExperimentSpec.class, new SpecOrNull()));
  }

  /** They are half of most objects. An update that leaves them out leaves them as they are. */
  @JsonIgnoreProperties("managedFields")
  private interface WithoutManagedFields {}

  private static final class SpecOrNull extends JsonDeserializer<ExperimentSpec> {
    @Override
    public @Nullable ExperimentSpec deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      JsonNode spec = context.readTree(parser);
      try {
        return STRICT.treeToValue(spec, ExperimentSpec.class);
      } catch (JsonProcessingException e) {
        return null;
      }
    }
  }
}
