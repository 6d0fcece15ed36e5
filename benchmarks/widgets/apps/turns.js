import { useState } from "react";
import { follow } from "./bot.js";

/** A React chat's state: each question with its reply so far, and whether the last is still coming. */
export function useTurns() {
  const [turns, setTurns] = useState([]);
  function send(question) {
    const place = turns.length;
    const time = new Date().toLocaleString();
    follow(question, (reply) =>
      setTurns((old) => [...old.slice(0, place), { question, time, ...reply }, ...old.slice(place + 1)]),
    );
  }
  return { turns, send, busy: turns.some((turn) => !turn.done) };
}
