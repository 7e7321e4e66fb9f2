/** What a channel takes. docs/using/channel.md gives the reasons. */

/** The longest message, and the longest associated data: 16 MiB. */
export const MAX_MESSAGE_BYTES = 2 ** 24;

/**
 * The AES blocks that one side may seal, counting one for each tag: 1 TiB. With n blocks, AES-GCM
 * can be told from random with an advantage of about n^2 / 2^129, which is 2^-57 here.
 */
export const MAX_BLOCKS = 2 ** 36;

export const MIN_PSK_BYTES = 32;

/** The longest `psk`, `info` and label. */
export const MAX_SETTING_BYTES = 2 ** 15;

/** All that HKDF-SHA256 can give. */
export const MAX_EXPORT_BYTES = 255 * 32;
