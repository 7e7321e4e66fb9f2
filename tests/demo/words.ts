// Reading what the demo says.

export const english = (n: number) => n.toLocaleString('en');
export const numberIn = (text: string) => Number(text.replaceAll(/[^\d.]/g, ''));

/** What a number does to a sentence that was not ready for it, and keys that a phone lacks. */
export const ODD_WORDS =
  /(?<![\d,.^−-]|level |h|c|e)1 (times|bits|ones|errors|steps|checks|tries|rounds|reads|runs)\b|\bthe 0 |0\.0000\d|NaN|undefined|Infinity|∞|\$|[Pp]ress →/;
