export default {
  extends: "stylelint-config-recommended",
  // It takes selectors for rivals even when no element can match both.
  rules: { "no-descending-specificity": null },
};
