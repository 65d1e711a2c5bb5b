/** The services of the market, whose calls an audit has to find and measure. */
@NullMarked
package dev.shakedown.shop.market;

import org.jspecify.annotations.NullMarked;
