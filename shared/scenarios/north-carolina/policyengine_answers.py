"""Writes PolicyEngine's answer for each household and program of a folder, as CSV.

    pip install policyengine-us==2.145.7
    python policyengine_answers.py households > households/policyengine.csv

`as_enrolled` counts only the enrolments on the record. `with_take_up` lets each household also
enrol in whatever it qualifies for, which opens further programs.

Wages are those of 2026Q3 at a yearly rate. Each household pays for its heat and has no savings,
rent or childcare costs, each earner works 40 hours a week, and each pregnancy is of one baby.
An adult other than the applicant and spouse files taxes alone.
"""

import csv
import sys
from collections import defaultdict
from datetime import date
from pathlib import Path
from typing import Any

from policyengine_us import Simulation

QUARTER = "2026Q3"
MONTH = "2026-12"
YEAR = "2026"
# PolicyEngine names a heating season after the year in which it ends.
SEASON = "2027"
GROUPS = ["households", "spm_units", "families"]

Row = dict[str, str]
# PolicyEngine takes and gives nested dictionaries and arrays that it has no types for.
Input = dict[str, Any]


def read(folder: str, name: str) -> list[Row]:
    with open(Path(folder) / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def both_years(values: Input) -> Input:
    return {name: {YEAR: value, SEASON: value} for name, value in values.items()}


def age(birth_date: str, on: str) -> int:
    born, day = date.fromisoformat(birth_date), date.fromisoformat(on)
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def person(row: Row, wages: float, day: str, take_up: bool) -> Input:
    on_ssi = row["ssi"] == "Y"
    unearned = 12 * float(row["monthly_unearned"])
    values = {
        "age": age(row["dob"], day),
        "employment_income": wages,
        "weekly_hours_worked_before_lsr": 40 if wages else 0,
        "taxable_pension_income": 0 if on_ssi else unearned,
        "ssi": unearned if on_ssi else 0,
        "is_disabled": row["disabled"] == "Y",
        "is_pregnant": row["pregnant"] == "Y",
        "current_pregnancies": int(row["pregnant"] == "Y"),
    }
    if not take_up:
        values["medicaid_enrolled"] = row["medicaid"] == "Y"
    return both_years(values)


def situation(folder: str, take_up: bool) -> Input:
    members: dict[str, list[Row]] = defaultdict(list)
    wages: dict[tuple[str, str, str], float] = defaultdict(float)
    for row in read(folder, "social.csv"):
        members[row["case_number"]].append(row)
    for row in read(folder, "wages.csv"):
        if row["quarter"] == QUARTER:
            wages[row["worker_id"], row["worker_name"], row["dob"]] += 4 * float(row["wages"])

    result: dict[str, Input] = {
        name: {} for name in ["people", "marital_units", "tax_units", *GROUPS]
    }
    for case in read(folder, "cases.csv"):
        rows, name = members[case["social_record_id"]], case["case_id"]
        for row in rows:
            who = (f"{row['first_name']} {row['last_name']}", row["dob"])
            pay = sum(wages[(id, *who)] for id in case["wages_record_id"].split(";"))
            result["people"][row["person_id"]] = person(row, pay, case["screening_date"], take_up)
            is_couple = row["relationship"] in ("self", "spouse")
            is_minor = age(row["dob"], case["screening_date"]) < 18
            for group, is_shared in [
                ("marital_units", is_couple),
                ("tax_units", is_couple or is_minor),
            ]:
                unit = result[group].setdefault(
                    name if is_shared else row["person_id"], {"members": []}
                )
                unit["members"].append(row["person_id"])
        for group in GROUPS:
            result[group][name] = {"members": [row["person_id"] for row in rows]}
        on_snap = any(row["fns"] == "Y" for row in rows)
        on_tanf = any(row["work_first"] == "Y" for row in rows)
        result["households"][name].update(both_years({"state_code": "NC"}))
        result["spm_units"][name].update(
            both_years(
                {
                    "has_heating_expense": True,
                    "receives_snap": on_snap,
                    "receives_tanf": on_tanf,
                    "takes_up_snap_if_eligible": take_up or on_snap,
                    "takes_up_tanf_if_eligible": take_up or on_tanf,
                }
            )
        )
    return result


def answers(folder: str, take_up: bool) -> dict[str, Any]:
    simulation = Simulation(situation=situation(folder, take_up))

    def holds(variable: str, period: str) -> Any:
        return simulation.calculate(variable, period, map_to="spm_unit") > 0

    has_tier = simulation.calculate("school_meal_tier", YEAR).decode_to_str() != "PAID"
    return {
        "snap": holds("is_snap_eligible", MONTH),
        "heating": holds("nc_lieap_eligible", SEASON),
        "wic": holds("is_wic_eligible", MONTH),
        "lifeline": holds("is_lifeline_eligible", YEAR),
        "school_meals": has_tier & holds("is_in_k12_school", YEAR),
    }


def main(folder: str) -> None:
    runs = [answers(folder, take_up) for take_up in (False, True)]
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["case_id", "program", "as_enrolled", "with_take_up"])
    for index, case in enumerate(read(folder, "cases.csv")):
        for program in runs[0]:
            outcomes = ["eligible" if run[program][index] else "ineligible" for run in runs]
            out.writerow([case["case_id"], program, *outcomes])


if __name__ == "__main__":
    main(sys.argv[1])
