package dev.shakedown.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shakedown.e2e.harness.Checkout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be checked of a dashboard with no Grafana to draw it. */
class DashboardsTest {
  static List<Named<Dashboard>> dashboards() throws IOException {
    return Dashboard.all().stream().map(it -> Named.of(it.name(), it)).toList();
  }

  @ParameterizedTest
  @MethodSource("dashboards")
  void panelsAreDescribedAndFillTheGridWithoutOverlap(Dashboard dashboard) {
    var cells = new ArrayList<List<Integer>>();
    for (var panel : dashboard.panels()) {
      assertThat(panel.path("type").asText()).isIn("stat", "table", "timeseries", "nodeGraph");
      assertThat(panel.path("description").asText()).isNotBlank();
      var box = panel.get("gridPos");
      for (int x = 0; x < box.get("w").asInt(); x++) {
        for (int y = 0; y < box.get("h").asInt(); y++) {
          cells.add(List.of(box.get("x").asInt() + x, box.get("y").asInt() + y));
        }
      }
    }

    int rows = cells.stream().mapToInt(List::getLast).max().orElseThrow() + 1;
    assertThat(new HashSet<>(cells)).hasSameSizeAs(cells).hasSize(24 * rows);
    assertThat(dashboard.panels()).extracting(it -> it.get("id")).doesNotHaveDuplicates();
    assertThat(dashboard.panels()).extracting(it -> it.get("title")).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @MethodSource("dashboards")
  void usesOnlyItsOwnVariablesAndTheChosenDataSource(Dashboard dashboard) {
    var declared = dashboard.variables().stream().map(it -> it.get("name").asText()).toList();
    var used = Pattern.compile("\\$\\{?([a-z]\\w*)").matcher(dashboard.json().toString());

    assertThat(used.results().map(it -> it.group(1))).hasSameElementsAs(declared);
    assertThat(dashboard.json().findValues("datasource"))
        .extracting((JsonNode source) -> source.get("uid").asText())
        .containsOnly("${datasource}");
    assertThat(dashboard.json().get("uid").asText()).isEqualTo("shakedown-" + dashboard.name());
  }

  @Test
  void theAnnotationInTheManualIsTheFleetDashboardsOwn() throws IOException {
    var fleet = Dashboard.all().stream().filter(it -> it.name().equals("fleet")).findAny();

    assertThat(Checkout.read("docs/monitoring.md"))
        .contains(fleet.orElseThrow().queries().get("fleet: Shakedown faults"));
  }
}
