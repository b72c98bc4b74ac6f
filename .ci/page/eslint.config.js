import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      'eqeqeq': 'error',
      'max-len': ['error', 120],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Whatever comes from a file is only ever set as text.
      'no-restricted-properties': ['error', {property: 'innerHTML'}, {property: 'insertAdjacentHTML'}],
    },
  },
];
