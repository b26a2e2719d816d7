export const shell = {
  product: "Railyard",
  skip: "Skip to the content",
  navigation: "Main",
  openMenu: "Open the menu",
  inbox: "Inbox",
  waiting: (amount: number) => `${amount} waiting`,
  spend: "Spend",
  projects: "Projects",
  addProject: "Add a project",
  board: "Board",
  runs: "Runs",
  deliveries: "Deliveries",
  settings: "Settings",
  projectSettings: "Project settings",
  search: "Search",
  signOut: "Sign out",
  goTo: (place: string) => `Go to ${place}`,
  theme: { system: "System", light: "Light", dark: "Dark" },
  useTheme: (name: string) => `Theme: ${name}`,
  switchTheme: "Switch between light and dark",
};

export const palette = {
  title: "Command palette",
  placeholder: "Type a command, a project or a spec",
  nothing: "Nothing matches.",
  shortcuts: "Keyboard shortcuts",
  modifier: { apple: "⌘", other: "Ctrl" },
  groups: { page: "On this page", go: "Go to", app: "Railyard", specs: "Specs" },
};

export const signIn = {
  title: "Sign in to Railyard",
  working: "Signing in…",
  how: "On the machine where Railyard runs, this command opens a link that signs you in. Each link works once.",
  command: "railyard open",
  inClone: "In a clone of Railyard, that is `npm start -- open`.",
};
