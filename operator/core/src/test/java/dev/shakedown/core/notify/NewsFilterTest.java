package dev.shakedown.core.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Finding.Basis;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NewsFilterTest {
  private static final Instant START = Instant.parse("2027-01-08T12:00:00Z");
  private static final Subject AUDIT = new Subject("ReliabilityAudit", "shop", "all", "u");

  private NewsFilter filter = new NewsFilter(NewsFilter.Saved.startingAt(START));
  private Instant created = START.plusSeconds(1);
  private Instant now = START.plusSeconds(60);
  private int omitted;

  @Test
  void aRunIsNewsOnceAndOnlyIfItEndedSinceNotificationsBegan() {
    filter.remember(ended("told", now), now);
    filter = new NewsFilter(filter.save(now));

    assertThat(filter.isNews(ended("told", now), now)).isFalse();
    assertThat(filter.isNews(ended("missed", now), now)).isTrue();
    assertThat(filter.isNews(ended("missed", now), now.plusSeconds(3601))).isFalse();
    assertThat(filter.isNews(ended("before the upgrade", START.minusSeconds(1)), now)).isFalse();
  }

  @Test
  void aRunThatNoLongerFitsTheMemoryIsNotToldAgain() {
    IntStream.range(0, 2100).forEach(i -> filter.remember(ended("r" + i, now.plusMillis(i)), now));

    assertThat(filter.save(now).runs()).hasSize(2000);
    assertThat(filter.isNews(ended("r0", now), now)).isFalse();
  }

  @Test
  void aNewAuditTellsItsSevereFindingsInOneMessage() {
    Finding mild = finding("c", Severity.Medium, Basis.Inferred);

    assertThat(look(high("a"), high("b"), mild))
        .containsExactly(
            "High x/y on Deployment shop/a: Seen.", "High x/y on Deployment shop/b: Seen.");
    assertThat(look(high("a"), high("b"), mild)).isEmpty();
    assertThat(look(high("a"), high("b"), high("c"))).hasSize(1);
  }

  @Test
  void anOlderAuditTellsOnlyWhatItFindsLater() {
    created = START.minusSeconds(5);

    assertThat(look(high("a"))).isEmpty();
    filter = new NewsFilter(filter.save(now));
    assertThat(look(high("a"), high("b"))).containsExactly("High x/y on Deployment shop/b: Seen.");
  }

  @Test
  void aFindingThatComesBackIsNewsOnlyAfterAWholeDayWithoutIt() {
    look(high("a"));
    for (int days : new int[] {1, 2}) {
      for (int day = 0; day < days; day++) {
        now = now.plus(Duration.ofDays(1));
        look();
      }
      assertThat(look(high("a"))).hasSize(days - 1);
    }
  }

  @Test
  void forcedFindingsAreGathered() {
    Finding[] forced =
        Stream.of("a", "b", "c")
            .map(it -> finding(it, Severity.High, Basis.Forced))
            .toArray(Finding[]::new);

    assertThat(look(forced[0])).hasSize(1);
    assertThat(look(forced[0], forced[1])).isEmpty();
    assertThat(look(forced)).isEmpty();
    now = now.plus(KnownFindings.GATHER);
    assertThat(look(forced)).hasSize(2);
  }

  @Test
  void aFindingThatMovesUpIntoAShortenedStatusIsNotNew() {
    omitted = 2;
    look(high("a"));
    omitted = 1;

    assertThat(look(high("b"))).isEmpty();
  }

  private List<String> look(Finding... findings) {
    int high =
        omitted + (int) Stream.of(findings).filter(it -> it.severity() == Severity.High).count();
    var summary =
        new Summary(
            1, high, 0, high, 0, 0, 0, List.of(new Summary.Count("x/y", Severity.High, high)));
    var look =
        filter.look(
            AUDIT,
            created,
            AuditStatus.NONE.withSummary(summary).withFindings(List.of(findings)),
            now);
    filter.remember(AUDIT, look.known());
    return look.notice().map(Notice::lines).orElse(List.of());
  }

  private static Finding high(String workload) {
    return finding(workload, Severity.High, Basis.Inferred);
  }

  private static Finding finding(String workload, Severity severity, Basis basis) {
    return new Finding(
        "x/y",
        severity,
        Finding.Nature.Defect,
        basis,
        new ResourceRef("Deployment", "shop", workload),
        null,
        "Seen.",
        "",
        "",
        new Finding.Fix("", null, null));
  }

  private static Notice ended(String id, Instant time) {
    return new Notice(id, Occasion.Failed, time, AUDIT, "", "", List.of(), Map.of());
  }
}
