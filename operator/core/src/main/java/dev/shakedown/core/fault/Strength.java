package dev.shakedown.core.fault;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shakedown.api.experiment.FaultSpec;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Function;

/**
 * The option that makes a fault stronger, which {@code search} varies.
 *
 * @param field its path under {@code spec.fault}, such as {@code latency.delay}
 * @param own its value in the spec
 * @param strongest the last value that it can have
 * @param options what to write for a value, by path
 */
public record Strength(
    String field,
    StrengthUnit unit,
    BigDecimal own,
    BigDecimal strongest,
    Function<BigDecimal, Map<String, Object>> options) {

  private static final JsonMapper JSON = new JsonMapper();

  public static Strength ofDelay(String field, String own) {
    return ofText(field, StrengthUnit.DURATION, own, "1h");
  }

  /** For a field that is written with its unit. */
  public static Strength ofText(String field, StrengthUnit unit, String own, String strongest) {
    return new Strength(
        field,
        unit,
        unit.reader().apply(own),
        unit.reader().apply(strongest),
        value -> Map.of(field, unit.format(value)));
  }

  public static Strength ofNumber(String field, StrengthUnit unit, double own, int strongest) {
    return new Strength(
        field,
        unit,
        BigDecimal.valueOf(own),
        BigDecimal.valueOf(strongest),
        value -> Map.of(field, value));
  }

  /** The same fault at another value. Every other option stays as it is. */
  public FaultSpec applyTo(FaultSpec fault, BigDecimal value) {
    ObjectNode tree = JSON.valueToTree(fault);
    options
        .apply(value)
        .forEach(
            (path, option) -> {
              JsonPointer pointer = JsonPointer.compile("/" + path.replace('.', '/'));
              tree.withObject(pointer.head())
                  .set(pointer.last().getMatchingProperty(), JSON.valueToTree(option));
            });
    return JSON.convertValue(tree, FaultSpec.class);
  }
}
