package dev.shakedown.app.audit;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** The series of one gauge for one audit. It holds only those that were last set. */
final class GaugeFamily {
  private final MultiGauge gauge;
  private final Map<Tags, AtomicReference<Double>> values = new HashMap<>();

  GaugeFamily(MeterRegistry registry, String name, String description, Tags audit) {
    gauge = MultiGauge.builder(name).description(description).tags(audit).register(registry);
  }

  /** Changes values in place: registering a series anew would hide it from a scrape in between. */
  void set(Map<Tags, ? extends Number> series) {
    var rows = new ArrayList<MultiGauge.Row<?>>();
    series.forEach(
        (tags, number) -> {
          var value = values.computeIfAbsent(tags, _ -> new AtomicReference<>());
          value.set(number.doubleValue());
          rows.add(MultiGauge.Row.of(tags, value, AtomicReference::get));
        });
    gauge.register(rows);
    values.keySet().retainAll(series.keySet());
  }
}
