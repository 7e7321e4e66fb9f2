// Reading what the demo says.

export const english = (n: number) => n.toLocaleString('en');
export const numberIn = (text: string) => Number(text.replaceAll(/[^\d.]/g, ''));

/** What a number does to a sentence that was not ready for it, and keys that a phone lacks. */
const ODD_WORDS =
  /(?<![\w,.−]|− |level |chapter )1 (times|bits|ones|errors|steps|checks|tries|rounds|reads|runs)\b|\bthe 0 |0\.0000\d|NaN|undefined|Infinity|∞|\$|[Pp]ress →/;

export const oddWordsIn = (text: string) => ODD_WORDS.exec(text)?.[0];
