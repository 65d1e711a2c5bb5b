package dev.shakedown.cli.report;

import dev.shakedown.core.text.Digests;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of markup that several sections of the page use. */
final class Parts {
  /** A longer list is folded, so that the page stays one that can be scrolled and printed. */
  static final int UNFOLDED = 12;

  private Parts() {}

  static Html badge(Object word) {
    return Html.of("<span class=\"badge {}\">{}</span>", word, word);
  }

  /** An id that is safe in a link and in a selector, whatever the name. */
  static String anchor(String name) {
    return "x" + Digests.of(name);
  }

  /** The text, as a link to the experiment if there is one. */
  static Html link(Object text, @Nullable String experiment) {
    return experiment == null
        ? Html.of("{}", text)
        : Html.of("<a href=\"#{}\">{}</a>", anchor(experiment), text);
  }

  static Html fold(boolean open, String summary, Html content) {
    return Html.of(
        "<details {}><summary>{}</summary>{}</details>", open ? "open" : "", summary, content);
  }

  /** Each cell is text, or else {@link Html}. */
  static Html table(String kind, List<String> header, List<? extends List<?>> rows) {
    var table = Html.of("<div class=\"scroll\"><table class=\"{}\"><thead><tr>", kind);
    header.forEach(title -> table.add("<th>{}</th>", title));
    table.add("</tr></thead>");
    for (List<?> row : rows) {
      table.add("<tr>");
      row.forEach(cell -> table.add("<td>{}</td>", cell));
      table.add("</tr>");
    }
    return table.add("</table></div>");
  }
}
