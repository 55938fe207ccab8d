// Spanish abbreviations and units.
import { words } from "../../grammar/grammar.ts";
import type { StopWords } from "../../speaking/speech.ts";
import { spellings } from "../../speaking/tables.ts";

export const units = spellings({
  "por ciento, por ciento": "%",
  "segundo, segundos": "seg|seg.",
  "minuto, minutos": "min|min.|mins",
  "hora, horas": "h|h.|hr|hr.|hrs|hrs.|hs",
  "kilómetro, kilómetros": "km",
  "metro, metros": "m|mts|mts.",
  "metro cuadrado, metros cuadrados": "m²|m2",
  "metro cúbico, metros cúbicos": "m³",
  "centímetro, centímetros": "cm",
  "milímetro, milímetros": "mm",
  "kilo, kilos": "kg",
  "gramo, gramos": "g|gr",
  "miligramo, miligramos": "mg",
  "litro, litros": "l|lt",
  "mililitro, mililitros": "ml|mL",
  "grado, grados": "°",
  "grado centígrado, grados centígrados": "°C|ºC",
  "grado Fahrenheit, grados Fahrenheit": "°F|ºF",
});

export const rates = spellings({
  "por minuto": "min|minuto",
  "por hora": "h|hr|hora",
  "al día": "día",
  "por noche": "noche",
  "por semana": "semana",
  "al mes": "mes",
  "al año": "año",
  "por persona": "persona",
  "por sesión": "sesión",
  "por consulta": "consulta",
  "por kilo": "kg",
});

export const abbreviations = spellings({
  doctor: "Dr.",
  doctora: "Dra.",
  señor: "Sr.",
  señora: "Sra.",
  señores: "Sres.",
  señorita: "Srta.",
  licenciado: "Lic.",
  licenciada: "Lcda.",
  ingeniero: "Ing.",
  profesor: "Prof.",
  profesora: "Profa.",
  usted: "Ud.|ud.|Vd.",
  ustedes: "Uds.|uds.",
  santa: "Sta.",
  santo: "Sto.",
  avenida: "Av.|av.|Avda.|avda.",
  bulevar: "Blvd.",
  calzada: "Calz.",
  plaza: "Pza.",
  colonia: "Col.",
  esquina: "esq.|Esq.",
  edificio: "Edif.|edif.",
  departamento: "Depto.|depto.|Dpto.|dpto.",
  interior: "Int.|int.",
  derecha: "dcha.",
  izquierda: "izq.|izda.",
  "sin número": "s/n|S/N",
  número: "núm.|Núm.|n.º",
  teléfono: "tel.|Tel.|tfno.|Tfno.",
  celular: "cel.|Cel.",
  extensión: "ext.",
  minutos: "min.",
  mínimo: "mín.",
  máximo: "máx.",
  horas: "hrs.",
  página: "pág.",
  aproximadamente: "aprox.|Aprox.",
  etcétera: "etc.",
  "por ejemplo": "p. ej.|p.ej.",
  "cada uno": "c/u",
  "y o": "y/o",
  "Estados Unidos": "EE. UU.|EE.UU.",
  "Ciudad de México": "CDMX",
});

export const stops: StopWords = {
  titles: words("dr dra sr sra sres srta lic lcda ing arq prof profa av avda blvd calz pza col edif esq sta sto ej ee"),
  closing:
    words(`am pm m h etc ud uds vd núm nro no tel tfno cel ext int min máx seg hr hrs hs mts aprox pág párr párrf cap art
    depto dpto dcha izq izda uu cp ene feb mar abr jun jul ago sep sept oct nov dic lun mié jue vie sáb dom`),
  continuations: words(""),
  names: words(""),
};
