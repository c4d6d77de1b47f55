package io.github.camelupsert.model;

import io.github.camelupsert.ErrorCode;

/** Finds what a Java string can hold and no charset can: half of a surrogate pair. */
public final class Unicode {

    private Unicode() {}

    /**
     * Returns the text.
     *
     * @throws Rejected if it holds a lone surrogate
     */
    public static String wellFormed(String text) {
        if (loneSurrogate(text, 0) >= 0) {
            throw new Rejected(
                    ErrorCode.INVALID_VALUE,
                    null,
                    "The text holds half of a surrogate pair, which no charset can store. It was probably"
                            + " cut in the middle of an emoji.");
        }
        return text;
    }

    /** The position of the first half of a surrogate pair that lacks its other half, from {@code from} on; or -1. */
    public static int loneSurrogate(String text, int from) {
        for (int i = from, end = text.length(); i < end; i++) {
            if (Character.isSurrogate(text.charAt(i)) && isAlone(text, i)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean isAlone(String text, int position) {
        return Character.isHighSurrogate(text.charAt(position))
                ? Character.isBmpCodePoint(text.codePointAt(position))
                : Character.isBmpCodePoint(text.codePointBefore(position + 1));
    }
}
