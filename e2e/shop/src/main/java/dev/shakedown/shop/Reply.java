package dev.shakedown.shop;

/** An HTTP status and a text. */
public record Reply(int status, String body) {}
