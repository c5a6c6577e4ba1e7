extends: cases.yaml
program:
  input: {file: start.txt, format: picture}
