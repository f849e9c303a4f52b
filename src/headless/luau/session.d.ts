declare const session: SessionFacts;
export = session;
