"""Invented tables in the styles of real exports. Each function makes the row with a given index."""

import csv
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

from business_tables import BUSINESS_DATASETS
from dice import Dice, Row, pairing, person
from public_tables import PUBLIC_DATASETS
from related_tables import books, consultants, loans, members, projects, timesheets
from text_tables import TEXT_DATASETS


def orders(d: Dice, i: int) -> Row:
    product, category, price = d.record(
        "USB Cable:Electronics:9|Desk Lamp:Home:35|Yoga Mat:Sports:28|Headphones:Electronics:90|"
        "Notebook:Stationery:6|Backpack:Travel:55|Coffee Maker:Home:120|Monitor:Electronics:240|"
        "Fountain Pen:Stationery:42|Suitcase:Travel:150|Dumbbell Set:Sports:75"
    )
    day, status = d.day("2023-01-01", 731), d.pick("Delivered|Shipped|Returned|Processing")
    return {
        "order_id": f"ORD-{10001 + i}",
        "order_date": day,
        "ship_date": None if status == "Processing" else d.after(day, d.whole(3)),
        "customer_name": person(d.rank(140)),
        "region": d.pick("West|East|North|South|Central"),
        "category": category,
        "product": product,
        "unit_price": d.amount(int(price), 0.1),
        "qty": 1 + d.rank(8),
        "shipping_cost": d.amount(6),
        "payment_method": d.pick("Credit Card|PayPal|Bank Transfer|Voucher"),
        "coupon_code": d.blank(0.7, d.pick("WELCOME10|SPRING20|VIP15")),
        "status": status,
        "is_gift": d.flag(0.12),
    }


def tickets(d: Dice, i: int) -> Row:
    opened, status = d.moment("2024-01-01", 366), d.pick("Closed|Closed|Open|Closed|Pending")
    closed = status == "Closed"
    return {
        "Ticket ID": f"HD-{2001 + i}",
        "Opened At": opened,
        "Closed At": opened + timedelta(hours=d.whole(30, 1)) if closed else None,
        "Status": status,
        "Priority": d.pick("Medium|Low|High|Urgent"),
        "Category": d.pick("Login|Billing|Hardware|Network|Printing|Software Install"),
        "Channel": d.pick("Email|Phone|Chat|Web Form"),
        "Company": d.pick("Brightline|Norvik|Castell Foods|Oakmere|Pixelworks|Tandem Labs|Zephyr"),
        "Assigned To": d.blank(0.08, person(d.rank(7))),
        "Replies": d.whole(4, 0.8),
        "Escalated": d.yes_no(0.15),
        "Satisfaction Score": d.blank(0.3, 5 - d.rank(5)) if closed else None,
    }


def flights(d: Dice, i: int) -> Row:
    code, airline = d.record("SK:Skyway|BJ:BlueJet|PA:Polar Air|SU:Sunline|CO:Coastal")
    origin, dest = d.two("ATL|ORD|JFK|LAX|DEN|SEA|BOS|MIA")
    cancelled, delay = d.flag(0.04), d.whole(18, 1) - 15
    distance = 300 + 37 * (sum(map(ord, origin + dest)) % 61)
    return {
        "FL_DATE": d.day("2023-01-01", 365),
        "AIRLINE": airline,
        "FLIGHT_NO": f"{code}{100 + i}",
        "ORIGIN": origin,
        "DEST": dest,
        "SCHED_DEP": d.clock(),
        "DEP_DELAY": None if cancelled else delay,
        "ARR_DELAY": None if cancelled else delay + d.randint(-15, 15),
        "AIR_TIME": None if cancelled else d.whole(distance / 7, 0.08),
        "DISTANCE": distance,
        "PASSENGERS": None if cancelled else d.whole(140, 0.3),
        "CANCELLED": cancelled,
    }


def traffic(d: Dice, i: int) -> Row:
    hour, site = divmod(i, 2)
    time = datetime(2024, 3, 10) + timedelta(hours=hour)
    load = (14 - abs(time.hour - 13)) * (1.5 - site / 2) * (0.6 if time.weekday() > 4 else 1)
    return {
        "timestamp": time,
        "location": ("Harbour Bridge", "Mill Road")[site],
        "vehicles": d.whole(60 * load, 0.25),
        "pedestrians": d.whole(9 * load),
        "avg_speed_kmh": d.blank(0.02, d.amount(62 - load, 0.1)),
        "weather": d.pick("Clear|Cloudy|Rain|Fog|Snow"),
        "temp_c": round(d.gauss(8, 5), 2),
        "roadworks": d.flag(0.1),
        "accidents": d.flag(0.03) * (1 + d.rank(3)),
    }


def survey(d: Dice, i: int) -> Row:
    return {
        "Respondent ID": 5001 + i,
        "Submitted": d.moment("2024-09-01", 80),
        "Do you own a pet?": d.yes_no(0.55),
        "Do you ever work from home?": d.blank(0.05, d.yes_no(0.45)),
        "Have you travelled abroad in the past year?": d.yes_no(0.35),
        "How do you usually get to work?": d.blank(0.04, d.pick("Car|Bus|Train|Walk|Bicycle")),
        "How many hours do you sleep per night?": round(d.gauss(7, 1.1), 1),
        "How often do you exercise?": d.pick("Weekly|Rarely|Daily|Never"),
        "How satisfied are you with your life? (1-10)": 10 - (d.rank(10) + 2) % 10,
        "What is your gender?": d.pick("Female|Male"),
        "Age group": d.pick("25-34|35-44|18-24|45-64|65+"),
        "Monthly rent": d.blank(0.2, d.pick("$500 - $999|$1,000 - $1,999|Under $500|$2,000+")),
        "Country": d.pick("United States|Canada|United Kingdom|Australia|Ireland"),
    }


def games(d: Dice, i: int) -> Row:
    home, away = d.two("Falcons|Wolves|Comets|Titans|Sharks|Rangers|Bison|Pirates")
    season, scored, conceded = 2021 + i // 160, d.whole(88, 0.14), d.whole(84, 0.14)
    return {
        "GameId": i + 1,
        "Season": season,
        "Date": d.after(date(season, 2, 1), i % 160),
        "HomeTeam": home,
        "AwayTeam": away,
        "HomePoints": scored + (scored == conceded),
        "AwayPoints": conceded,
        "Stage": "Playoffs" if i % 160 >= 140 else "Regular Season",
        "Overtime": bool(d.flag(0.08)),
        "Attendance": d.whole(6000, 0.35),
        "Referee": person(40 + d.rank(6)),
    }


def visits(d: Dice, i: int) -> Row:
    code, name = d.record(
        "ER:Emergency|CAR:Cardiology|ORT:Orthopedics|NEU:Neurology|ONC:Oncology|DER:Dermatology"
    )
    admitted = d.day("2022-01-01", 1096)
    return {
        "visit_id": f"V{7001 + i}",
        "patient_id": f"P{100 + d.rank(600)}",
        "sex": d.pick("F|M"),
        "age": int(d.triangular(1, 99, 62)),
        "dept_code": code,
        "dept_name": name,
        "physician": "Dr. " + d.pick("Patel|Larsen|Mbeki|Romano|Weiss|Tanaka"),
        "admit_dt": admitted,
        "discharge_dt": d.after(admitted, d.whole(3, 0.9)),
        "insurance": d.blank(0.1, d.pick("Private|Medicare|Medicaid")),
        "wait_mins": d.whole(35, 0.7),
        "bill_amt": d.amount(2400, 0.9),
        "readmitted": "Y" if d.flag(0.13) else "N",
    }


def property_sales(d: Dice, i: int) -> Row:
    beds = 1 + (d.rank(6) + 2) % 6
    area = d.whole(500 + 350 * beds, 0.2)
    asking = d.whole(area * 2.4, 0.25) * 100
    return {
        "Address": " ".join(
            pairing(i, "|".join(map(str, range(1, 101))), "Elm St|Park Ave|Lake Rd|Hill Dr|Bay Ln")
        ),
        "Neighborhood": d.pick("Riverside|Old Town|Greenfield|Northgate|Westwood|Harbor View"),
        "Property Type": d.pick("House|Condo|Townhouse|Duplex"),
        "Beds": beds,
        "Baths": 1 + d.rank(4),
        "Sq Ft": area,
        "Year Built": int(d.triangular(1880, 2021, 1995)),
        "Garage": d.yes_no(0.6),
        "List Price ($)": asking,
        "Sale Price ($)": d.whole(asking, 0.05),
        "Sale Date": d.day("2021-01-01", 1461),
        "Days on Market": d.whole(30, 0.8),
        "Agent": person(60 + d.rank(8)),
    }


def marks(d: Dice, i: int) -> Row:
    ability = d.gauss(64, 9)
    return {
        "StudentID": f"S{1001 + i}",
        "Name": person(i),
        "Gender": d.pick("F|M"),
        "Class": d.pick("10A|10B|11A|11B|12A"),
        "School": d.pick("Hillcrest|Lakeside|St Brendan"),
        "BirthDate": d.day("2006-01-01", 1096),
        **{s: round(min(100, d.gauss(ability, 9)), 1) for s in ("Math", "English", "Science")},
        "Absences": d.whole(4, 0.9) * d.flag(0.85),
        "StudyHours": d.amount(8),
        "Club": d.blank(0.3, d.pick("Drama|Chess|Robotics|Choir")),
        "Scholarship": d.flag(0.18),
    }


def stock(d: Dice, i: int) -> Row:
    make, item = pairing(
        i,
        "Steel|Brass|Copper|Nylon|Zinc|Titanium|Chrome|Aluminium|Bronze|Plastic|Iron|Carbon",
        "Bolt|Hinge|Valve|Washer|Bracket|Pipe|Clamp|Hook|Spring|Rivet|Gear|Chain|Nozzle|Flange|"
        "Handle|Rod|Pulley|Bearing|Latch|Screw",
    )
    cost = d.amount(8, 1)
    return {
        "SKU": f"SK-{4001 + i}",
        "Item Desc": f"{make} {item}",
        "Supplier": d.pick("Ferrotek|Baxter Supply|Lindqvist|Omni Parts|Kestrel|Yamato"),
        "Supplier Country": d.pick("China|Germany|USA|Mexico"),
        "Warehouse": d.pick("Leeds|Bristol|Glasgow|Cardiff"),
        "Qty On Hand": d.whole(150, 1) * d.flag(0.9),
        "Reorder Level": d.whole(60),
        "Unit Cost": cost,
        "Retail Price": d.amount(cost * 1.5, 0.25),
        "Weight (kg)": d.amount(0.8, 1),
        "Lead Time Days": d.whole(14),
        "Last Restocked": d.blank(0.06, d.day("2023-06-01", 580)),
        "Discontinued": bool(d.flag(0.1)),
    }


def transactions(d: Dice, i: int) -> Row:
    payee, category, typical = d.record(
        "Corner Cafe:Dining:9|FreshCo:Groceries:60|Metro Transit:Transport:14|Gasgo:Fuel:48|"
        "Luigi Pizza:Dining:32|Acme Corp:Income:1400|Streamly:Subscriptions:13|"
        "City Power:Utilities:110|Wellcare Pharmacy:Health:25|Harbor Hotel:Travel:320"
    )
    return {
        "txn_id": f"TX{90001 + i}",
        "posted": d.moment("2023-01-01", 731),
        "acct": d.pick("Checking|Joint|Savings"),
        "txn_type": "CREDIT" if category == "Income" else "DEBIT",
        "merchant": payee,
        "category": category,
        "amt": d.amount(int(typical)),
        "fee": d.amount(1.5) * d.flag(0.15),
        "city": d.blank(0.15, d.pick("Boston|Chicago|Denver|Toronto|Lisbon")),
        "flagged": d.flag(0.03),
    }


def films(d: Dice, i: int) -> Row:
    title = pairing(
        i,
        "Silent|Broken|Golden|Last|Hidden|Crimson|Frozen|Distant|Wild|Hollow|Burning|Paper|"
        "Midnight|Electric|Lonely|Savage|Velvet|Endless|Bitter|Glass",
        "River|Empire|Garden|Promise|Horizon|Witness|Harvest|Signal|Kingdom|Voyage|Mirror|Storm|"
        "Orchard|Frontier|Letter",
    )
    budget = d.whole(250, 0.9) * 100_000
    return {
        "title": " ".join(title),
        "year": 2023 - int(d.triangular(0, 39, 0)),
        "genre": d.pick("Drama|Comedy|Action|Horror|Sci-Fi|Animation|Documentary"),
        "director": person(100 + d.rank(35)),
        "studio": d.pick("Northstar|Red Kite|Monolith|Bluebird Pictures|Atlas"),
        "language": d.pick("English|French|Spanish|Korean|Japanese"),
        "certificate": d.pick("PG-13|R|PG|G"),
        "runtimeMinutes": d.whole(108, 0.2),
        "budget": d.blank(0.08, budget),
        "gross": d.whole(budget * 1.8, 0.9),
        "rating": round(d.triangular(2, 9.6, 7), 2),
        "numVotes": d.whole(20_000, 1.2),
        "awards": d.rank(12) * d.flag(0.4),
    }


DATASETS: dict[str, dict[Callable[[Dice, int], Row], int]] = {
    "orders": {orders: 1500},
    "tickets": {tickets: 900},
    "flights": {flights: 2000},
    "traffic": {traffic: 1968},
    "survey": {survey: 640},
    "games": {games: 640},
    "visits": {visits: 1200},
    "property_sales": {property_sales: 500},
    "marks": {marks: 300},
    "stock": {stock: 240},
    "transactions": {transactions: 1400},
    "films": {films: 300},
    "library": {loans: 1600, books: 120, members: 200},
    "agency": {timesheets: 1800, consultants: 40, projects: 24},
    **BUSINESS_DATASETS,
    **PUBLIC_DATASETS,
    **TEXT_DATASETS,
}


def write_dataset(name: str, folder: Path) -> list[Path]:
    """Writes each of the dataset's tables as a CSV file, the same on every run."""
    paths = []
    for make_row, count in DATASETS[name].items():
        dice = Dice(make_row.__name__)
        rows = [make_row(dice, index) for index in range(count)]
        paths.append(folder / f"{make_row.__name__}.csv")
        with paths[-1].open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    return paths
