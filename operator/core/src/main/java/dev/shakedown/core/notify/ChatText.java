package dev.shakedown.core.notify;

import java.util.regex.Pattern;

/**
 * Makes users' text fit for a chat. It goes only into elements that are documented to show plain
 * text, and is also disarmed, because previews and bridges to other chats may parse it after all.
 */
final class ChatText {
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]+");
  private static final Pattern LINK = Pattern.compile("(?i):(?=//)|(?<=\\bmailto):|(?<=\\bwww)\\.");
  private static final String CUT = "...";

  private ChatText() {}

  /** One line of at most {@code most} characters, with no markup, mention or link in it. */
  static String inert(String text, int most) {
    String line = UNSEEN.matcher(text).replaceAll(" ");
    return cut(
        LINK.matcher(line)
            .replaceAll("[$0]")
            .replace('<', '‹')
            .replace('>', '›')
            .replace("@", "(at)")
            .replace("](", "] (")
            .replaceAll("\\{(?=\\{)", "{ "),
        most);
  }

  /** Keeps both ends, since a title ends with what happened and a message with what to do. */
  static String cut(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    int head = (most - CUT.length()) / 2;
    int tail = text.length() - head;
    return text.substring(0, Character.isLowSurrogate(text.charAt(head)) ? head - 1 : head)
        + CUT
        + text.substring(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
  }
}
