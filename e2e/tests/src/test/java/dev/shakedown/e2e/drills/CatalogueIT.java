package dev.shakedown.e2e.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.EndToEnd;
import dev.shakedown.e2e.harness.TestNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
class CatalogueIT {
  @Test
  void theApiServerAcceptsEveryFileAsItIs(TestNamespace namespace) throws IOException {
    var accepted =
        namespace
            .kubectl("apply", "--dry-run=server", "--validate=strict", "-R", "-f", "experiments")
            .orThrow();

    assertThat(accepted.lines()).hasSameSizeAs(filesIn("experiments")).doesNotHaveDuplicates();
  }

  @Test
  void everyDrillIsTestedAndInTheGuide() throws IOException {
    var tested = Drill.all().stream().map(Drill::path).toList();

    assertThat(filesIn("experiments/drills")).isEqualTo(tested);
    assertThat(Checkout.read("docs/drills.md")).contains(tested);
  }

  private static List<String> filesIn(String folder) throws IOException {
    try (var paths = Files.walk(Checkout.ROOT.resolve(folder))) {
      return paths
          .map(path -> Checkout.ROOT.relativize(path).toString())
          .filter(path -> path.endsWith(".yaml"))
          .sorted()
          .toList();
    }
  }
}
