interface VmEvents {
  follow: (changes: object[], model: WireText) => void;
}
