package dev.shakedown.cli.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  /** Sizes on both sides of the one at which it gets an index. A merged key may lie above it. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 15, 16, 17, 18, 40, 1000})
  void keepsEachKeysLastValueAndFirstLine(int keys) {
    var random = new Random(keys);
    var mapping = new Mapping(500);
    var values = new LinkedHashMap<String, Object>();
    var lines = new HashMap<String, Integer>();
    while (values.size() < keys) {
      var key = "k" + random.nextInt(keys);
      int value = random.nextInt();
      int line = 1 + random.nextInt(100_000);
      mapping.put(key, value, line);
      values.put(key, value);
      lines.putIfAbsent(key, line);
    }

    for (var it : new Mapping[] {mapping, mapping.rebuilt(key -> key, value -> value)}) {
      assertThat(it).containsExactlyEntriesOf(values);
      assertThat(it.keySet()).containsExactlyElementsOf(values.keySet());
      lines.forEach((key, line) -> assertThat(it.lineOf(key)).isEqualTo(line));
      assertThat(it.lineOf("absent")).isEqualTo(500);
    }
  }
}
