"""Invented tables in the styles of open data, science and hobbies."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from dice import Dice, Row, pairing, person


def weather(d: Dice, i: int) -> Row:
    days, station = divmod(i, 4)
    low = round(d.gauss(days / 9 - station, 4), 1)
    rain = round(d.amount(5, 0.9) * d.flag(0.4), 1)
    return {
        "station": ("Harbour Point", "Millbrook", "Airfield", "Eagle Ridge")[station],
        "date": d.after(date(2024, 1, 1), days),
        "min_temp": low,
        "max_temp": round(low + d.amount(8, 0.3), 1),
        "rain_mm": rain,
        "wind_speed": round(d.amount(16), 1),
        "humidity": d.blank(0.04, round(d.triangular(30, 100), 1)),
        "conditions": ("Snow" if low < 0 else "Rain") if rain else d.pick("Cloudy|Sunny|Fog"),
    }


def taxi_trips(d: Dice, i: int) -> Row:
    start, miles = d.moment("2024-03-01", 92), d.amount(3, 0.8)
    origin, destination = d.two("Downtown|Airport|Old Town|Riverside|Stadium|Hillcrest")
    return {
        "trip_id": f"T{7001 + i}",
        "pickup_time": start,
        "dropoff_time": start + timedelta(minutes=3 + d.whole(miles * 4, 0.3)),
        "pickup_zone": origin,
        "dropoff_zone": destination,
        "driver": person(40 + d.rank(14)),
        "passengers": 1 + d.rank(5),
        "distance": miles,
        "fare": d.amount(4 + miles * 2.5, 0.1),
        "tip": d.amount(3) * d.flag(0.65),
        "payment": d.pick("card|cash|app"),
    }


def inspections(d: Dice, i: int) -> Row:
    place, score = d.rank(40), round(d.triangular(45, 100, 88), 1)
    name = pairing(place, "Lucky|Olive|Copper|Jade|Sunny|Red|Royal|Tiny", "Spoon|Fork|Pot|Oven|Wok")
    return {
        "Inspection No": 88001 + i,
        "Restaurant": " ".join(name),
        "Cuisine": ("Italian", "Chinese", "Mexican", "Thai", "Indian", "Greek")[place % 6],
        "District": ("Northgate", "Docklands", "Midtown", "Southbank", "Westend")[place % 5],
        "Inspection Date": d.day("2022-01-01", 1096),
        "Inspection Type": d.pick("Routine|Complaint|Follow-up"),
        "Inspector": person(70 + d.rank(6)),
        "Score": score,
        "Violations": d.whole((100 - score) / 7),
        "Result": "Pass" if score >= 70 else "Fail",
        "Fine": None if score >= 70 else d.whole(400),
    }


def countries(d: Dice, i: int) -> Row:
    place, years = divmod(i, 12)
    name = pairing(place, "Al|Bor|Cal|Dor|Est|Fen|Gal|Hal", "via|land|mark")
    base = Dice(place)
    return {
        "country": "".join(name),
        "continent": base.pick("Europe|Asia|Africa|Americas"),
        "year": 2010 + years,
        "population": d.whole(base.amount(9e6, 1) * 1.01**years, 0.004),
        "gdp_per_capita": d.whole(base.amount(14_000, 0.8) * 1.02**years, 0.03),
        "life_expectancy": round(base.uniform(58, 80) + years / 4 + d.random(), 2),
        "unemployment_rate": d.blank(0.04, d.amount(7, 0.4)),
        "co2_emissions": d.amount(base.amount(40, 1), 0.08),
    }


def museum(d: Dice, i: int) -> Row:
    days, slot = divmod(i, 8)
    day = d.after(date(2024, 5, 1), days)
    weekend = int(day.isoweekday() > 5)
    adults, children = d.whole(70 + 40 * weekend - 8 * abs(slot - 4)), d.whole(25, 0.7)
    return {
        "date": day,
        "hour": 10 + slot,
        "weekend": weekend,
        "holiday": int(days % 17 == 0),
        "free_entry": int(days % 10 == 4),
        "exhibition": ("Dinosaurs", "Ancient Egypt", "Space")[days // 28],
        "temp": round(d.gauss(19, 4), 1),
        "adults": adults,
        "children": children,
        "count": adults + children,
    }


def sleep_survey(d: Dice, i: int) -> Row:
    return {
        "Respondent": 4001 + i,
        "Submitted": d.day("2024-09-01", 75),
        "How many hours do you sleep per night?": round(d.gauss(7, 1.1), 1),
        "Do you snore?": d.blank(0.08, d.yes_no(0.35)),
        "Do you drink coffee?": d.blank(0.04, d.yes_no(0.7)),
        "Have you ever sleepwalked?": d.blank(0.1, d.yes_no(0.15)),
        "How often do you nap?": d.pick("Never|Sometimes|Weekly|Daily"),
        "What is your preferred sleeping position?": d.blank(0.05, d.pick("Side|Back|Stomach")),
        "Age": d.blank(0.05, d.pick("25-34|35-49|18-24|50-64|65+")),
        "Gender": d.blank(0.05, d.pick("Female|Male")),
        "Occupation": d.pick("Office worker|Student|Nurse|Teacher|Retired"),
    }


def garden_survey(d: Dice, i: int) -> Row:
    return {
        "Response ID": f"R{101 + i}",
        "Timestamp": d.moment("2023-04-01", 80),
        "Do you grow vegetables?": d.blank(0.05, d.yes_no(0.6)),
        "Do you compost?": d.blank(0.08, d.yes_no(0.45)),
        "Do you own a greenhouse?": d.blank(0.05, d.yes_no(0.2)),
        "Which flower do you like best?": d.blank(0.07, d.pick("Rose|Tulip|Dahlia|Peony|Iris")),
        "What is your biggest problem?": d.pick("Slugs|Weeds|Drought|Shade|Deer"),
        "How many years have you gardened?": d.whole(9, 0.7),
        "Yearly spend": d.blank(0.1, d.pick("$100 - $499|$0 - $99|$500 - $999|$1,000+")),
        "Area (sq m)": d.whole(120, 0.8),
        "Region": d.pick("Coast|Valley|Highlands|Plains"),
    }


def hockey(d: Dice, i: int) -> Row:
    home, visitor = d.two("Wolves|Blizzard|Miners|Lynx|Huskies|Comets|Orcas|Bison")
    day, goals = d.day("2021-01-01", 1095), (d.whole(2.8) * d.flag(0.9), d.rank(7))
    return {
        "game": i + 1,
        "date": day,
        "home": home,
        "visitor": visitor,
        "home_goals": goals[0],
        "visitor_goals": goals[1],
        "competition": d.pick("League|Cup|Playoff|Exhibition"),
        "arena": d.pick("Ice Palace|Northern Dome|Glacier Hall|Union Rink"),
        "overtime": abs(goals[0] - goals[1]) < 2 and d.flag(0.5) == 1,
        "attendance": d.whole(4200, 0.4),
    }


def used_cars(d: Dice, i: int) -> Row:
    make, model, body = d.record(
        "Toyota:Corolla:Sedan|Ford:Focus:Hatchback|Honda:Civic:Sedan|Toyota:RAV4:SUV|"
        "Ford:Ranger:Pickup|Kia:Sportage:SUV|BMW:X3:SUV|Honda:Jazz:Hatchback|Volvo:V60:Wagon"
    )
    age = d.randint(1, 15)
    return {
        "StockNo": f"C{301 + i}",
        "Make": make,
        "Model": model,
        "Body": body,
        "Year": 2024 - age,
        "Mileage": d.whole(age * 10_000, 0.3),
        "Fuel": d.pick("Petrol|Diesel|Hybrid"),
        "Transmission": d.pick("Automatic|Manual"),
        "Color": d.pick("Black|White|Silver|Blue|Red"),
        "Owners": 1 + d.rank(4),
        "Price": d.whole(3200 * 0.88**age, 0.25) * 10,
        "ListedOn": d.day("2024-01-01", 270),
    }


def earthquakes(d: Dice, i: int) -> Row:
    magnitude = round(3 + d.expovariate(1.3), 2)
    return {
        "id": f"eq{1001 + i}",
        "time": datetime.fromisoformat("2019-01-01") + timedelta(minutes=d.randrange(2_600_000)),
        "region": d.pick("Japan|Chile|Alaska|Indonesia|Turkey|Iceland|Peru"),
        "mag": magnitude,
        "depth_km": d.amount(30, 1),
        "felt_reports": d.blank(0.3, d.whole(magnitude**3, 1)),
        "aftershocks": d.whole(magnitude, 0.9) * d.flag(0.6),
        "tsunami": d.flag(0.4 if magnitude > 4.5 else 0.02),
        "alert": d.blank(0.4, d.pick("green|yellow|orange|red")),
    }


def permits(d: Dice, i: int) -> Row:
    applied, status = d.day("2022-01-01", 1000), d.pick("Issued|Completed|Pending|Denied|Expired")
    waiting = status in {"Pending", "Denied"}
    return {
        "PERMIT_NO": f"BP-{501 + i}",
        "PERMIT_TYPE": d.pick("Renovation|Electrical|Plumbing|Roofing|New Build|Demolition"),
        "STATUS": status,
        "APPLIED_DATE": applied,
        "ISSUED_DATE": None if waiting else d.after(applied, d.whole(25, 0.7)),
        "NEIGHBORHOOD": d.pick("Lakeview|Fairmont|Oak Hill|Brookside|Ironworks"),
        "CONTRACTOR": d.blank(0.12, d.pick("Keystone|Ridgeline|Amity Homes|Truform|Bolt Bros")),
        "EST_COST": d.whole(300, 1.1) * 100,
        "FEE": d.amount(350, 0.7),
        "UNITS": d.whole(1.5, 0.9),
    }


def passengers(d: Dice, i: int) -> Row:
    cabin, fare = d.record("Inside:600|Balcony:1300|Suite:3000")
    return {
        "PassengerId": i + 1,
        "Name": person(i),
        "Sex": d.pick("female|male"),
        "Age": d.blank(0.08, round(d.triangular(1, 92, 50))),
        "Cabin": cabin,
        "Deck": 3 + d.rank(6),
        "Port": d.pick("Lisbon|Genoa|Bergen|Dover"),
        "Fare": d.amount(int(fare), 0.3),
        "Bags": d.rank(5),
        "Insured": d.flag(0.55),
        "Seasick": d.flag(0.25),
        "IsAlone": d.flag(0.3),
    }


def workouts(d: Dice, i: int) -> Row:
    activity, speed = d.record("Run:10|Walk:5|Yoga:0|Swim:2|Weights:0|Hike:4")
    minutes = d.whole(45)
    return {
        "Date": d.after(date(2023, 6, 1), 2 * i + d.flag(0.5)),
        "Start": d.clock(),
        "Activity": activity,
        "Duration (min)": minutes,
        "Distance (km)": d.amount(int(speed) * minutes / 60, 0.15) or None,
        "Calories": d.whole(minutes * 7, 0.3),
        "Avg HR": d.blank(0.1, d.whole(128, 0.13)),
        "Location": d.pick("Park|Gym|Beach|Forest"),
        "Effort": d.pick("Moderate|Easy|Hard"),
    }


def sightings(d: Dice, i: int) -> Row:
    return {
        "sighting_id": i + 1,
        "seen_on": d.day("2023-01-01", 731),
        "species_id": 1 + d.rank(33),
        "site_code": f"S{1 + d.rank(30):02}",
        "observer": person(150 + d.rank(12)),
        "birds": 1 + d.whole(4, 1.1),
        "photographed": d.flag(0.3),
    }


def species(d: Dice, i: int) -> Row:
    name = pairing(i, "Grey|Marsh|Little|Crested|Spotted|Dusky|Pied", "Heron|Owl|Finch|Tern|Wren")
    return {
        "species_id": i + 1,
        "common_name": " ".join(name),
        "diet": d.pick("Insects|Seeds|Fish|Rodents"),
        "status": d.pick("Secure|Vulnerable|Endangered"),
        "wingspan_cm": round(d.amount(50, 0.6), 1),
        "migratory": d.yes_no(0.45),
    }


def sites(d: Dice, i: int) -> Row:
    name = pairing(i, "Alder|Birch|Otter|Willow|Fox|Hazel", "Creek|Hollow|Point|Reach|Bank")
    return {
        "site_code": f"S{i + 1:02}",
        "site_name": " ".join(name),
        "county": d.pick("Harlow|Wexley|Tarn|Selby"),
        "habitat": d.pick("Wetland|Woodland|Farmland|Urban"),
        "hectares": d.whole(140, 0.9),
    }


PUBLIC_DATASETS: dict[str, dict[Callable[[Dice, int], Row], int]] = {
    "weather": {weather: 600},
    "taxi_trips": {taxi_trips: 550},
    "inspections": {inspections: 420},
    "countries": {countries: 288},
    "museum": {museum: 600},
    "sleep_survey": {sleep_survey: 380},
    "garden_survey": {garden_survey: 260},
    "hockey": {hockey: 480},
    "used_cars": {used_cars: 320},
    "earthquakes": {earthquakes: 450},
    "permits": {permits: 400},
    "passengers": {passengers: 290},
    "workouts": {workouts: 240},
    "birding": {sightings: 600, species: 35, sites: 30},
}
