"""Invented tables with a free-text column. The texts are distinct filler that holds no answers."""

from collections.abc import Callable
from datetime import date

from dice import Dice, Row, pairing, person

CITIES = "Leeds|Bristol|Glasgow|Cardiff|Norwich|Belfast|York|Plymouth"
SENTENCES = (
    "It began {when}, and {who} wrote down what had happened so far.",
    "According to {who}, nothing much had changed {when}.",
    "There was more to say {when}, but {who} kept it short.",
    "Much of this was already known to {who}, who looked again {when}.",
    "A fuller account was given {when} by {who} and two others.",
)


def prose(d: Dice, most_sentences: int = 4) -> str:
    times = "early on|soon afterwards|the next morning|much later|at the very end|before noon"
    return " ".join(
        sentence.format(who=person(d.randrange(300)), when=d.pick(times))
        for sentence in d.sample(SENTENCES, d.randint(2, most_sentences))
    )


def title(i: int, subjects: str) -> str:
    openings = "Northern|Coastal|Urban|Rural|Joint|Early|Regional|Winter|Central|Summer|Island"
    return " ".join(pairing(i, openings, subjects))


def split_date(day: date) -> Row:
    return {"day": day.day, "month": f"{day:%B}", "year": day.year}


def reviews(d: Dice, i: int) -> Row:
    product, price = d.record("Kettle:35|Blender:70|Toaster:28|Air Fryer:110|Juicer:85|Mixer:190")
    return {
        "review_id": 501 + i,
        "product": product,
        "reviewer": person(i),
        "country": d.pick("Canada|Ireland|Australia|India"),
        "posted": d.day("2023-01-01", 730),
        "stars": 5 - d.rank(5),
        "price": d.amount(int(price), 0.1),
        "helpful_votes": d.whole(20, 1),
        "review": prose(d, 3),
    }


def inbox(d: Dice, i: int) -> Row:
    return {
        "Ref": f"CS-{301 + i}",
        "Received": d.day("2024-01-01", 180),
        "Customer": person(i + 20),
        "Plan": d.pick("Basic|Premium|Business"),
        "Channel": d.pick("Email|Chat|Web Form"),
        "Agent": person(200 + d.rank(5)),
        "Status": d.pick("Closed|Open|Pending"),
        "WaitMinutes": d.whole(90, 0.9),
        "Body": prose(d),
    }


def incidents(d: Dice, i: int) -> Row:
    return {
        "incident_no": f"INC-{1001 + i}",
        **split_date(d.day("2021-01-01", 1095)),
        "site": d.pick("Rotterdam|Antwerp|Hamburg|Gdansk|Bilbao"),
        "shift": d.pick("Morning|Evening|Night"),
        "severity": d.pick("Minor|Moderate|Serious"),
        "reported_by": person(d.rank(25)),
        "cost": d.whole(4000, 1),
        "narrative": prose(d),
    }


def cricket(d: Dice, i: int) -> Row:
    played = d.day("2017-01-01", 1095)
    ground, city, seats = d.record(
        "Harbour Oval:Durban:21000|Kings Park:Perth:34000|Victoria Ground:Leeds:18000|"
        "Lakeside:Pune:42000|Fort Green:Galle:15000|Mill Lane:Leeds:9000"
    )
    return {
        "match_id": 101 + i,
        **split_date(played),
        "weekday": f"{played:%A}",
        "ground": ground,
        "city": city,
        "crowd": int(int(seats) * d.uniform(0.3, 1)),
        "seats": seats,
        "report": prose(d),
    }


def trials(d: Dice, i: int) -> Row:
    start = d.day("2016-01-01", 2500)
    first, last = person(i + 40).split()
    city, country = d.record("Boston:USA|Lyon:France|Osaka:Japan|Denver:USA|Turin:Italy")
    subjects = "Asthma Study|Sleep Trial|Diabetes Cohort|Migraine Study|Stroke Trial|Diet Survey"
    return {
        "trial_id": 74001 + i,
        "title": title(i, subjects),
        "start_date": start,
        "end_date": d.after(start, d.whole(700)),
        "funding": d.whole(800_000, 0.8),
        "phase": d.pick("Phase II|Phase I|Phase III"),
        "sponsor": d.pick("Medora|Halden Institute|Corvex|Ashby University|Lumen Trust"),
        "lead_first_name": first,
        "lead_last_name": last,
        "city": city,
        "country": country,
        "sites": 1 + d.rank(12),
        "abstract": prose(d),
    }


def cases(d: Dice, i: int) -> Row:
    return {
        "Docket": f"CV-{2201 + i}",
        "Case Name": f"{person(i)} v {d.pick('Norvik|Oakmere|Zephyr|Castell')} Ltd",
        "Court": d.pick("County Court|High Court|Court of Appeal"),
        "Judge": person(150 + d.rank(8)),
        "Area": d.pick("Contract|Employment|Property|Negligence"),
        "Decided": d.day("2020-01-01", 1460),
        "Claim": d.whole(60_000, 1),
        "Hearings": 1 + d.rank(9),
        "Opinion": prose(d),
    }


def council(d: Dice, i: int) -> Row:
    return {
        "meeting_date": d.after(date(2022, 1, 10), 13 * i),
        "committee": d.pick("Planning|Finance|Transport|Licensing"),
        "chair": person(60 + d.rank(6)),
        "venue": d.pick("Town Hall|Guildhall|Civic Centre"),
        "attendees": d.whole(40),
        "minutes": prose(d),
    }


def adverts(d: Dice, i: int) -> Row:
    roles = "Sales Manager|Data Analyst|Nurse|Site Engineer|Buyer|Accountant|Driver|Chef|Planner"
    return {
        "jobId": f"J{401 + i}",
        "jobTitle": title(i, roles),
        "employer": d.pick("Brightline|Norvik|Oakmere|Pixelworks|Tandem Labs|Zephyr|Veridian"),
        "location": d.pick(CITIES),
        "contract": d.pick("Permanent|Temporary|Freelance"),
        "salary": d.whole(42_000, 0.3),
        "postedOn": d.day("2024-01-01", 300),
        "applicants": d.whole(45, 0.8),
        "description": prose(d),
    }


def maintenance(d: Dice, i: int) -> Row:
    return {
        "work_order": f"WO-{7001 + i}",
        "date": d.day("2023-01-01", 600),
        "machine": d.pick("Conveyor|Boiler|Lathe|Compressor|Forklift|Chiller"),
        "plant": d.pick("Derby|Swindon|Dundee"),
        "technician": person(90 + d.rank(9)),
        "type": d.pick("Repair|Inspection|Overhaul"),
        "downtime_hours": d.amount(5, 0.8),
        "cost": d.whole(700, 0.9),
        "notes": prose(d, 3),
    }


def rentals(d: Dice, i: int) -> Row:
    number, street = 3 + 2 * i, d.pick("Elm Road|Quay Street|Abbey Lane|Park Row|Mill Close")
    return {
        "Address": f"{number} {street}",
        "City": d.pick(CITIES),
        "Type": d.pick("Flat|House|Studio"),
        "Bedrooms": 1 + d.rank(5),
        "Rent": d.whole(1200, 0.35),
        "Landlord": person(d.rank(20)),
        "Listed": d.day("2024-01-01", 270),
        "Details": prose(d),
    }


def wines(d: Dice, i: int) -> Row:
    wineries = "Valmont|Redgum|Solano|Kestrel|Montclair|Ardent|Belvoir|Tarn|Oriel|Quintara"
    winery, vintage = pairing(i, wineries, "2015|2016|2017|2018|2019|2020|2021")
    return {
        "winery": winery,
        "vintage": vintage,
        "grape": d.pick("Merlot|Riesling|Syrah|Chardonnay|Malbec"),
        "country": d.pick("France|Chile|Italy|Australia"),
        "points": d.randint(80, 99),
        "price": d.amount(28),
        "taster": person(30 + d.rank(5)),
        "tasting_note": prose(d, 2),
    }


def voicemails(d: Dice, i: int) -> Row:
    return {"id": i + 1, "message": prose(d, 2)}


TEXT_DATASETS: dict[str, dict[Callable[[Dice, int], Row], int]] = {
    make_row.__name__: {make_row: count}
    for make_row, count in (
        (reviews, 150),
        (inbox, 120),
        (incidents, 110),
        (cricket, 80),
        (trials, 66),
        (cases, 90),
        (council, 60),
        (adverts, 99),
        (maintenance, 140),
        (rentals, 100),
        (wines, 70),
        (voicemails, 80),
    )
}
