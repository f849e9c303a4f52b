/** For an approximated method whose whole effect is on the screen, and which leaves nothing that a script can read. */
export const ONLY_SEEN = (): void => {};
