export interface StoredReport {
  /** JSON text of the report as the server would store it. */
  text: string;
  /** Its members that the server fills in. They hold placeholders. */
  assigned: string[];
}

export interface EdgeIqDetail {
  reports: StoredReport[];
  /** What the `endpoint` setting means for the chosen listener, and the value used while it is empty. */
  endpoint: { title: string; sample: string };
}
