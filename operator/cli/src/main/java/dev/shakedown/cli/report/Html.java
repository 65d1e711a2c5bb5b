package dev.shakedown.cli.report;

import dev.shakedown.cli.text.Escape;

/**
 * Markup under construction. Every value that goes into a template is escaped, unless it is markup
 * itself.
 */
final class Html {
  private final StringBuilder markup = new StringBuilder();

  static Html of(String template, Object... values) {
    return new Html().add(template, values);
  }

  /** Appends a template, with each {@code {}} replaced by the next value. */
  Html add(String template, Object... values) {
    int from = 0;
    for (var value : values) {
      int slot = template.indexOf("{}", from);
      markup
          .append(template, from, slot)
          .append(value instanceof Html html ? html.markup : Escape.markup(String.valueOf(value)));
      from = slot + 2;
    }
    markup.append(template, from, template.length());
    if (template.endsWith(">") && !template.endsWith("</a>")) {
      markup.append('\n');
    }
    return this;
  }

  @Override
  public String toString() {
    return markup.toString();
  }
}
