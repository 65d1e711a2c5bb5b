package dev.shakedown.e2e.drills;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A file in experiments/drills, and what it must find. Each topic is an enum of these. */
sealed interface Drill permits OrdersDrill, ProcessDrill, GatewayDrill, FailoverDrill {
  /** The file's name without its number, in capitals. */
  String name();

  int number();

  /** The folder in e2e/shop that holds its naive and its fixed service. */
  String shop();

  /** Shorter times for a test, as lines that replace those of the spec: {@code duration: 5s}. */
  List<String> times();

  /** The run on the naive shop ended badly with its fault proven. Was that for the right reason? */
  void assertFoundItsBug(Trial trial);

  /** The run on the fixed shop passed. Did it show what the drill is for? */
  void assertShowedTheFix(Trial trial);

  /** Waits for whatever the drill needs beyond ready pods. */
  default void prepare(DrillShop shop) {}

  static List<Drill> all() {
    return Stream.of(Drill.class.getPermittedSubclasses())
        .flatMap(topic -> Stream.of(topic.getEnumConstants()))
        .map(Drill.class::cast)
        .sorted(Comparator.comparingInt(Drill::number))
        .toList();
  }

  /** {@code orders} for an {@link OrdersDrill}. */
  default String topic() {
    var type = ((Enum<?>) this).getDeclaringClass().getSimpleName();
    return type.replaceFirst("Drill$", "").toLowerCase(Locale.ROOT);
  }

  default String experiment() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  default String path() {
    return "experiments/drills/%02d-%s.yaml".formatted(number(), experiment());
  }
}
