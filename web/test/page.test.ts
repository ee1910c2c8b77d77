import { after } from "node:test";
import { finish } from "./browser";
import "./reading";
import "./exploring";
import "./access";

after(finish);
