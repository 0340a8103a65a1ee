const text = (label, value, type = "text") => ({ label, value, type });
const list = (label, value, options) => ({ label, value, options });

/** Twenty fields, each with the value that the benchmark gives it. */
export const FIELDS = [
  text("Company", "Harbour Mills"),
  text("Trading name", "Harbour"),
  text("Tax number", "GB123456789"),
  list("Sector", "Timber", ["Glass", "Paper", "Timber"]),
  text("Street", "4 Quay Road"),
  text("Town", "Leeds"),
  text("Postcode", "LS1 4AB"),
  list("Country", "United Kingdom", ["France", "Germany", "United Kingdom"]),
  text("First name", "Ada"),
  text("Last name", "Lin"),
  text("Email", "ada@example.com", "email"),
  text("Phone", "0113 496 0000", "tel"),
  text("Credit limit", "7500", "number"),
  text("Discount", "2.5", "number"),
  list("Terms", "30 days", ["On delivery", "30 days", "60 days"]),
  text("Start date", "2030-12-31", "date"),
  text("Approved", "true", "checkbox"),
  text("Newsletter", "true", "checkbox"),
  text("Reference", "HM-2030"),
  text("Remark", "Deliver before noon"),
];
