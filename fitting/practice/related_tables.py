"""Two sets of invented tables joined by keys: a lending library and a consultancy."""

from dice import FIRST_NAMES, LAST_NAMES, Dice, Row, pairing, person


def members(d: Dice, i: int) -> Row:
    first, last = pairing(i, FIRST_NAMES, LAST_NAMES)
    return {
        "member_id": i + 1,
        "first_name": first,
        "last_name": last,
        "town": d.pick("Ashford|Belmont|Clifton|Dunmore|Eastleigh"),
        "membership": d.pick("Adult|Student|Senior|Child"),
        "joined_on": d.day("2015-01-01", 2900),
        "email": d.blank(0.15, f"{first}.{last}@example.org".lower()),
    }


def books(d: Dice, i: int) -> Row:
    title = pairing(
        i,
        "Tales|Songs|Maps|Secrets|Shadows|Echoes|Children|Ghosts|Days|Keepers",
        "Winter|Salt|Amber|Tomorrow|Stone|Venice|Fire|Dust|Autumn|Silk|Ice|Cedar",
    )
    return {
        "book_id": 501 + i,
        "title": " of ".join(title),
        "author": person(230 + d.rank(25)),
        "genre": d.pick("Mystery|Fantasy|Romance|History|Biography|Poetry"),
        "pub_year": d.randint(1950, 2022),
        "pages": d.whole(310, 0.35),
    }


def loans(d: Dice, i: int) -> Row:
    day = d.day("2023-01-01", 731)
    return {
        "loan_id": f"L-{3001 + i}",
        "book_id": 501 + d.rank(120),
        "borrower_id": 1 + d.rank(200),
        "branch": d.pick("Central|Parkside|University|Mobile"),
        "loan_date": day,
        "due_date": d.after(day, 21),
        "return_date": d.blank(0.08, d.after(day, d.whole(15))),
        "renewals": d.rank(4),
        "fine": d.amount(2) * d.flag(0.2),
    }


def consultants(d: Dice, i: int) -> Row:
    first, last = pairing(i, FIRST_NAMES, LAST_NAMES)
    return {
        "ConsultantId": i + 1,
        "FirstName": first,
        "LastName": last,
        "Dept": d.pick("Engineering|Design|Data|Strategy"),
        "Level": d.pick("Junior|Senior|Principal"),
        "Office": d.pick("Berlin|Madrid|Oslo|Dublin"),
        "HourlyRate": d.whole(120, 0.35),
        "HireDate": d.day("2014-01-01", 3200),
    }


def projects(d: Dice, i: int) -> Row:
    name = pairing(
        i, "Apollo|Beacon|Cobalt|Delta|Ember|Fjord|Granite|Helix", "Portal|Audit|Rollout"
    )
    return {
        "ProjectCode": f"PRJ-{101 + i}",
        "ProjectName": " ".join(name),
        "Client": d.pick("Veridian|Halcyon Bank|Moss Retail|Quanta|Solace Health"),
        "Budget": d.whole(90, 0.7) * 1000,
        "State": d.pick("Active|Completed|On Hold"),
        "StartDate": d.day("2022-01-01", 700),
    }


def timesheets(d: Dice, i: int) -> Row:
    return {
        "EntryId": i + 1,
        "WorkDate": d.day("2024-01-01", 366),
        "StaffRef": 1 + d.rank(40),
        "ProjectCode": f"PRJ-{101 + d.rank(24)}",
        "Activity": d.pick("Development|Meetings|Testing|Documentation|Travel"),
        "Hrs": round(d.triangular(0.5, 11, 5) * 4) / 4,
        "Billable": d.flag(0.75),
        "Expenses": d.blank(0.75, d.amount(60, 0.9)),
    }
