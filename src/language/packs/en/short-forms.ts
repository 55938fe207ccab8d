// English abbreviations and units.
import { words } from "../../grammar/grammar.ts";
import type { StopWords } from "../../speaking/speech.ts";
import { spellings } from "../../speaking/tables.ts";
import { MONTHS, WEEKDAYS } from "./wording.ts";

export const units = spellings({
  "percent, percent": "%",
  "second, seconds": "sec|secs|sec.",
  "minute, minutes": "min|mins|min.|mins.",
  "hour, hours": "h|hr|hrs|hr.|hrs.",
  "week, weeks": "wk|wks",
  "month, months": "mo|mos|mo.",
  "year, years": "yr|yrs",
  "kilometer, kilometers": "km",
  "meter, meters": "m",
  "centimeter, centimeters": "cm",
  "millimeter, millimeters": "mm",
  "mile, miles": "mi|mi.",
  "foot, feet": "ft|ft.",
  "square foot, square feet": "sq ft|sq. ft.|sqft|ft²",
  "square meter, square meters": "m²",
  "mile per hour, miles per hour": "mph",
  "kilogram, kilograms": "kg",
  "gram, grams": "g",
  "milligram, milligrams": "mg",
  "milliliter, milliliters": "ml|mL",
  "pound, pounds": "lb|lbs|lb.|lbs.",
  "ounce, ounces": "oz|oz.",
  "cent, cents": "¢",
  "degree, degrees": "°",
  "degree Fahrenheit, degrees Fahrenheit": "°F",
  "degree Celsius, degrees Celsius": "°C",
});

export const rates = spellings({
  "per minute": "min|minute",
  "per hour": "h|hr|hr.|hour",
  "per day": "day",
  "per night": "night",
  "per week": "wk|week",
  "per month": "mo|mo.|month",
  "per year": "yr|year",
  "per person": "person|pp",
  "per visit": "visit",
  "per session": "session",
  "per tooth": "tooth",
  "per mile": "mi|mile",
  "per pound": "lb",
  "per kilogram": "kg",
  each: "ea|each",
});

export const abbreviations = spellings({
  Mister: "Mr.|Mr",
  Missus: "Mrs.|Mrs",
  Miz: "Ms.|Ms",
  Professor: "Prof.",
  Junior: "Jr.",
  Senior: "Sr.",
  Mount: "Mt.",
  Avenue: "Ave.|Ave",
  Boulevard: "Blvd.|Blvd",
  Road: "Rd.|Rd",
  Lane: "Ln.|Ln",
  Court: "Ct.",
  Parkway: "Pkwy.|Pkwy",
  Highway: "Hwy.|Hwy",
  Suite: "Ste.|Ste",
  Apartment: "Apt.|Apt",
  Room: "Rm.|Rm",
  Building: "Bldg.|Bldg",
  Department: "Dept.",
  department: "dept.",
  Incorporated: "Inc.",
  Limited: "Ltd.|Ltd",
  appointment: "appt.|appt|Appt.",
  approximately: "approx.|Approx.|approx",
  extension: "ext.|Ext.|ext",
  telephone: "tel.|Tel.",
  minimum: "min.|Min.",
  maximum: "max.|Max.",
  including: "incl.",
  hours: "hrs.|hrs",
  "et cetera": "etc.",
  "for example": "e.g.",
  "that is": "i.e.",
  versus: "vs.|vs",
  with: "w/",
  without: "w/o",
  "and or": "and/or",
  "not applicable": "N/A|n/a",
  "date of birth": "DOB",
  "as soon as possible": "ASAP",
});

export const stops: StopWords = {
  titles: words("mr mrs ms prof rev mt vs eg ie approx incl"),
  closing:
    words(`am pm etc inc ltd co corp jr sr no ave blvd rd ln ct hwy pkwy ste apt rm bldg appt ext min mins max sec hr
    hrs mo mi sq dept tel ft oz lb lbs jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri
    sat sun`),
  continuations:
    words(`${WEEKDAYS.join(" ")} ${MONTHS.filter((month) => month !== "May").join(" ")} mon tue tues wed thu
    thurs fri sat sun suite ste apt eastern central mountain pacific est edt cst cdt mst mdt pst pdt et ct pt gmt utc`),
  names: words("dr st"),
};
