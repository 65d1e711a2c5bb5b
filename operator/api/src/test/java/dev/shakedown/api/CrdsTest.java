package dev.shakedown.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.api.experiment.ResilienceExperiment;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generates crds/ and docs/api.md from the Java types. With {@code -Dgenerate} it writes, otherwise
 * it compares.
 */
class CrdsTest {
  /** A chart can read only its own files, so it has a copy. */
  private static final List<Path> FOLDERS =
      List.of(Path.of("../../crds"), Path.of("../../helm/files/crds"));

  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .disable(YAMLGenerator.Feature.SPLIT_LINES)
          .build();

  @TempDir Path scratch;

  static Stream<Class<? extends HasMetadata>> resources() {
    return Stream.of(ResilienceExperiment.class, ReliabilityAudit.class);
  }

  @ParameterizedTest
  @MethodSource("resources")
  void theCommittedCrdIsCurrent(Class<? extends HasMetadata> resource) throws IOException {
    String generated =
        "# Generated from operator/api by `make crds`.\n"
            + YAML.writeValueAsString(generate(resource));
    for (Path folder : FOLDERS) {
      expect(folder.resolve(HasMetadata.getFullResourceName(resource) + ".yaml"), generated);
    }
  }

  @Test
  void theApiReferenceIsCurrent() throws IOException {
    var crds = new ArrayList<JsonNode>();
    for (Class<? extends HasMetadata> resource : resources().toList()) {
      crds.add(generate(resource));
    }

    expect(Path.of("../../docs/api.md"), ApiReference.of(crds));
  }

  @ParameterizedTest
  @MethodSource("resources")
  void everyFieldIsDescribed(Class<? extends HasMetadata> resource) throws IOException {
    assertThat(undescribed("", schemaOf(generate(resource)))).isEmpty();
  }

  /** kubectl apply keeps the object as JSON in an annotation, and those may have 256 KiB in all. */
  @ParameterizedTest
  @MethodSource("resources")
  void aPlainApplyCanStoreTheCrd(Class<? extends HasMetadata> resource) throws IOException {
    String json = generate(resource).toString();
    long escapes = 5 * json.chars().filter(c -> "<>&".indexOf(c) >= 0).count();

    assertThat(json.getBytes(StandardCharsets.UTF_8).length + escapes).isLessThan(240_000);
  }

  private static void expect(Path file, String generated) throws IOException {
    if (Boolean.getBoolean("generate")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, generated);
    }
    assertThat(Files.readString(file).equals(generated))
        .withFailMessage("%s is stale: run `make crds`", file)
        .isTrue();
  }

  private JsonNode generate(Class<? extends HasMetadata> resource) throws IOException {
    @SuppressWarnings("unchecked") // The generator takes generic varargs.
    var generator = new CRDGenerator().customResourceClasses(resource);
    generator.inOutputDir(scratch.toFile()).generate();
    JsonNode crd =
        YAML.readTree(
            scratch.resolve(HasMetadata.getFullResourceName(resource) + "-v1.yml").toFile());

    // An annotation on a record component is seen on both its field and its accessor.
    for (JsonNode rules : crd.findValues("x-kubernetes-validations")) {
      var distinct = new LinkedHashSet<JsonNode>();
      rules.forEach(distinct::add);
      ((ArrayNode) rules).removeAll().addAll(distinct);
    }

    // No annotation can give a String field this type. Durations.RULE says why it needs it.
    widenDurations(crd);

    // The generator sorts columns by path; kubectl should show them as they were declared.
    var columns = (ArrayNode) crd.at("/spec/versions/0/additionalPrinterColumns");
    List<String> declared =
        Stream.of(resource.getAnnotationsByType(AdditionalPrinterColumn.class))
            .map(AdditionalPrinterColumn::jsonPath)
            .toList();
    List<JsonNode> ordered =
        columns
            .valueStream()
            .sorted(Comparator.comparing(c -> declared.indexOf(c.get("jsonPath").asText())))
            .toList();
    columns.removeAll().addAll(ordered);

    // CustomResource declares spec and status, so they cannot carry annotations of ours.
    // Without a default status, Flux takes a resource that was never reconciled for healthy.
    ObjectNode schema = schemaOf(crd);
    schema.withObject("/properties/spec").put("description", "What is wanted.");
    ObjectNode status = schema.withObject("/properties/status");
    status.put("description", "What the operator found.");
    status.putObject("default").put("observedGeneration", -1);
    if (schema.at("/properties/spec/required").isEmpty()) {
      schema.withObject("/properties/spec").putObject("default");
    } else {
      schema.putArray("required").add("spec");
    }
    return crd;
  }

  private static void widenDurations(JsonNode node) {
    node.forEach(CrdsTest::widenDurations);
    if (node.at("/x-kubernetes-validations/0/rule").asText().startsWith(Durations.RULE)) {
      ((ObjectNode) node)
          .put("pattern", Durations.SYNTAX)
          .put("x-kubernetes-int-or-string", true)
          .remove("type");
    }
  }

  private static ObjectNode schemaOf(JsonNode crd) {
    return (ObjectNode) crd.at("/spec/versions/0/schema/openAPIV3Schema");
  }

  private static List<String> undescribed(String path, JsonNode schema) {
    var fields = new ArrayList<String>();
    for (var field : schema.path("properties").properties()) {
      String fieldPath = path + "." + field.getKey();
      if (field.getValue().path("description").asText().isBlank()) {
        fields.add(fieldPath);
      }
      fields.addAll(undescribed(fieldPath, field.getValue()));
      fields.addAll(undescribed(fieldPath, field.getValue().path("items")));
    }
    return fields;
  }
}
