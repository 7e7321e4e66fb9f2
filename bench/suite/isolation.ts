/** The headers of cross-origin isolation, which makes a page's clock 20 to 50 times finer. */
export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
