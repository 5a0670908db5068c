/** A module, bundled into script text for the sandbox by `vite.guest-plugin.ts`. */
declare module '*?guest' {
  const code: string;
  export default code;
}
