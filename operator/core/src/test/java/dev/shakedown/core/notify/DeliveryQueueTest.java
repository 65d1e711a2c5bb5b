package dev.shakedown.core.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveryQueueTest {
  private static final Instant NOW = Instant.parse("2027-01-08T12:00:00Z");
  private static final Notice NOTICE =
      new Notice(
          "id",
          Occasion.Failed,
          NOW,
          new Subject("K", "shop", "try", "u"),
          "",
          "",
          List.of(),
          Map.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | ok |                               | 0 | 1
          202 | '' |                               | 0 | 1
          302 | '' |                               | 0 | 1
          404 | '' |                               | 0 | 1
          500 | '' |                               | 1 | 1
          429 | '' | 90                            | 1 | 90
          503 | '' | Fri, 08 Jan 2027 12:02:00 GMT | 1 | 120
          429 | '' | Fri, 08 Jan 2027 11:00:00 GMT | 1 | 1
          429 | '' | soon                          | 1 | 1
          429 | '' | 999999999999999999            | 1 | 3600
          200 | Microsoft Teams endpoint returned HTTP error 429 with ContextId | | 1 | 1
          """)
  void anAnswerDecidesWhetherItStaysAndWhenTheNextRequestMayGo(
      int status, String body, String retryAfter, int left, int seconds) {
    DeliveryQueue after =
        DeliveryQueue.EMPTY
            .plus(NOTICE)
            .after(NOTICE, Receipt.of(status, body, retryAfter, NOW), NOW);

    assertThat(after.notices()).hasSize(left);
    assertThat(after.notBefore()).isEqualTo(NOW.plusSeconds(seconds));
  }

  @Test
  void aDeadReceiverIsTriedEverMoreSlowlyForAnHour() {
    DeliveryQueue queue = DeliveryQueue.EMPTY.plus(NOTICE);
    var attempts = new ArrayList<Integer>();
    for (int second = 0;
        second < 9999 && queue.expired(NOW.plusSeconds(second)).isEmpty();
        second++) {
      if (queue.due(NOW.plusSeconds(second)).isPresent()) {
        attempts.add(second);
        queue = queue.after(NOTICE, new Receipt.TryAgain("down"), NOW.plusSeconds(second));
      }
    }

    assertThat(attempts).startsWith(0, 1, 3, 7, 15, 31, 61, 91).endsWith(3571);
  }
}
