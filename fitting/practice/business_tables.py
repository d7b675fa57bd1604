"""Invented tables from business and administration. Each function makes one row."""

from collections.abc import Callable
from datetime import date

from dice import Dice, Row, pairing, person


def invoices(d: Dice, i: int) -> Row:
    day, status = d.day("2023-01-01", 731), d.pick("Paid|Open|Overdue|Disputed")
    net = d.amount(1400, 0.9)
    tax = round(net * float(d.pick("0.2|0.1|0.05")), 2)
    return {
        "Invoice No": f"INV-{1001 + i}",
        "Client": d.pick("Arden|Bexley Foods|Corvid|Dalton Steel|Elmwood|Foxglove|Gantry|Hollis"),
        "Service": d.pick("Consulting|Hosting|Training|Maintenance"),
        "Issue Date": day,
        "Paid Date": d.after(day, d.whole(25)) if status == "Paid" else None,
        "Net": net,
        "Tax": tax,
        "Total": round(net + tax, 2),
        "Status": status,
    }


def restaurant(d: Dice, i: int) -> Row:
    guests = d.whole(3, 0.45)
    bill = d.amount(27 * guests, 0.3)
    return {
        "ticket": 5001 + i,
        "opened_at": d.moment("2024-03-01", 122),
        "server": d.pick("Marco|Yuki|Dana|Theo|Amara|Felix"),
        "section": d.pick("Main Room|Patio|Bar|Upstairs"),
        "guests": guests,
        "bill": bill,
        "tip": d.amount(bill * 0.14, 0.35),
        "payment": d.pick("card|cash|gift card"),
        "dessert": d.yes_no(0.3),
    }


def campaigns(d: Dice, i: int) -> Row:
    name = pairing(
        i, "Aurora|Bolt|Comet|Drift|Echo|Flare|Glow|Halo", "Launch|Promo|Boost|Push|Wave"
    )
    clicks = d.whole(2400, 0.8)
    return {
        "Campaign": " ".join(name),
        "Platform": d.pick("Google|Facebook|LinkedIn|TikTok"),
        "Objective": d.pick("Leads|Awareness|Retargeting"),
        "Manager": person(20 + d.rank(5)),
        "Start": d.day("2024-01-01", 300),
        "Impressions": d.whole(clicks * 45),
        "Clicks": clicks,
        "Conversions": d.whole(clicks * 0.04),
        "Spend": d.amount(clicks * 1.3),
        "Revenue": d.amount(clicks * 2.6, 0.8),
    }


def web_analytics(d: Dice, i: int) -> Row:
    day, place = divmod(i, 4)
    sessions = d.whole((620, 540, 260, 300)[place])
    return {
        "date": d.after(date(2024, 1, 1), day),
        "source": ("organic", "direct", "email", "social")[place],
        "sessions": sessions,
        "pageviews": d.whole(sessions * 3, 0.25),
        "signups": d.whole(sessions * 0.03, 0.6),
        "bounce_rate": round(d.triangular(15, 85), 2),
    }


def subscriptions(d: Dice, i: int) -> Row:
    plan, price = d.record("Starter:9|Team:15|Business:24|Enterprise:40")
    day, status, seats = (
        d.day("2021-01-01", 1200),
        d.pick("active|cancelled|paused"),
        d.whole(12, 0.8),
    )
    account = pairing(
        i,
        "Alder|Birch|Crane|Dune|Egret|Fern|Grove|Heron|Iris|Juniper|Kelp|Lark|Maple|Nettle|Otter",
        "Labs|Media|Works|Legal|Health|Studio|Systems|Travel|Capital|Energy|Foods|Homes",
    )
    return {
        "account": " ".join(account),
        "plan": plan,
        "billing_cycle": d.pick("monthly|annual"),
        "country": d.pick("Germany|Canada|France|Brazil|Japan|India"),
        "seats": seats,
        "mrr": d.amount(seats * int(price), 0.1),
        "signup_date": day,
        "cancel_date": d.after(day, d.whole(150)) if status == "cancelled" else None,
        "status": status,
        "auto_renew": bool(d.flag(0.7)),
    }


def staff_leave(d: Dice, i: int) -> Row:
    employee = d.rank(36)
    return {
        "RequestID": f"LV{201 + i}",
        "Employee": person(employee),
        "Department": ("Finance", "Sales", "IT", "Operations", "Legal")[employee % 5],
        "LeaveType": d.pick("Vacation|Sick|Training|Parental|Unpaid"),
        "StartDate": d.day("2024-01-01", 366),
        "Days": 1 + d.whole(3, 0.9),
        "Decision": d.pick("Approved|Pending|Approved|Rejected"),
        "Approver": person(60 + d.rank(4)),
    }


def expense_claims(d: Dice, i: int) -> Row:
    category, typical = d.record("Meals:45|Taxi:30|Lodging:240|Airfare:380|Software:110|Parking:14")
    return {
        "claim_no": f"EX-{701 + i}",
        "submitted": d.day("2024-01-01", 366),
        "claimant": person(40 + d.rank(18)),
        "cost_center": d.pick("Marketing|Research|Support|Facilities"),
        "category": category,
        "city": d.pick("London|Chicago|Lisbon|Toronto|Singapore"),
        "amount": d.amount(int(typical), 0.6),
        "receipt": "Y" if d.flag(0.85) else "N",
        "status": d.pick("reimbursed|pending|declined"),
    }


def hotel_bookings(d: Dice, i: int) -> Row:
    room, rate = d.record("Double:130|Single:90|Twin:120|Family:180|Suite:310")
    return {
        "Booking Ref": f"BK{4001 + i}",
        "Guest": person(d.randrange(160)),
        "Nationality": d.pick("British|German|American|Dutch|Italian|Swedish"),
        "Room Type": room,
        "Channel": d.pick("Website|Agent|Phone|Walk-in"),
        "Check In": d.day("2023-01-01", 731),
        "Nights": 1 + d.whole(2, 0.8),
        "Adults": 1 if room == "Single" else 1 + d.rank(3),
        "Nightly Rate": d.amount(int(rate), 0.2),
        "Cancelled": d.flag(0.13),
    }


def insurance_claims(d: Dice, i: int) -> Row:
    day, claimed = d.day("2022-01-01", 1096), d.amount(3200, 1)
    outcome = d.pick("Settled|Denied|Settled|Under Review")
    return {
        "CLAIM_ID": f"C{80001 + i}",
        "POLICYHOLDER": person(d.rank(150)),
        "AGE": d.whole(42, 0.25),
        "CAUSE": d.pick("Collision|Theft|Flood|Fire|Storm|Vandalism"),
        "STATE": d.pick("Texas|Ohio|Florida|Oregon|Nevada"),
        "ADJUSTER": d.pick("Whitlock|Ramos|Tanaka|Osei|Lindqvist"),
        "LOSS_DATE": day,
        "REPORT_DATE": d.after(day, d.whole(5, 0.9)),
        "CLAIMED_AMT": claimed,
        "PAID_AMT": round(claimed * d.uniform(0.5, 1), 2) if outcome == "Settled" else 0,
        "OUTCOME": outcome,
        "FRAUD_FLAG": d.flag(0.07),
    }


def shipments(d: Dice, i: int) -> Row:
    origin, destination = d.two("Hamburg|Lyon|Milan|Prague|Porto|Warsaw|Ghent")
    day, pallets = d.day("2024-01-01", 350), 1 + d.whole(6, 0.7)
    return {
        "tracking_no": f"TR{60001 + i}",
        "carrier": d.pick("Swiftline|Nordfreight|Cargon|Bluehaul|Transeo"),
        "origin": origin,
        "destination": destination,
        "shipped_on": day,
        "delivered_on": d.blank(0.06, d.after(day, 1 + d.whole(3))),
        "pallets": pallets,
        "weight_kg": d.whole(pallets * 350, 0.3),
        "freight_cost": d.amount(200 + pallets * 60, 0.3),
        "damaged": d.yes_no(0.09),
    }


def donations(d: Dice, i: int) -> Row:
    return {
        "Receipt": f"D-{101 + i}",
        "Donor": person(80 + d.rank(70)),
        "Date": d.day("2022-01-01", 1096),
        "Fund": d.pick("General|Scholarships|Food Bank|Building|Emergency Relief"),
        "Method": d.pick("Online|Cheque|Cash|Payroll"),
        "Amount": d.whole(80, 1.2),
        "Recurring": bool(d.flag(0.3)),
        "Dedication": d.blank(0.8, d.pick("In memory|Birthday|Wedding")),
    }


def pipeline(d: Dice, i: int) -> Row:
    stage, chance = d.record("Won:100|Lost:0|Qualified:20|Proposal:50|Negotiation:75")
    company = pairing(
        i,
        "Apex|Brio|Civic|Dyna|Evo|Flux|Geo|Hexa|Iona|Jet|Kilo|Luma|Meridian|Nova",
        "Motors|Pharma|Textiles|Mining|Freight|Telecom|Optics|Paper|Glass|Marine",
    )
    day = d.day("2023-06-01", 480)
    return {
        "Deal": " ".join(company),
        "Owner": person(120 + d.rank(7)),
        "Territory": d.pick("EMEA|Americas|APAC"),
        "Lead Source": d.pick("Referral|Webinar|Cold Call|Trade Show|Partner"),
        "Stage": stage,
        "Value": d.whole(320, 0.9) * 100,
        "Probability": int(chance),
        "Created": day,
        "Close Date": d.after(day, d.whole(60)),
    }


def factory_output(d: Dice, i: int) -> Row:
    day, place = divmod(i, 3)
    count = d.whole(850, 0.3)
    return {
        "date": d.after(date(2024, 4, 1), day),
        "shift": ("Morning", "Evening", "Night")[place],
        "machine": d.pick("M1|M2|M3|M4|M5"),
        "operator": d.pick("Petrov|Silva|Nakamura|Brandt|Haddad|Murphy"),
        "part": d.pick("Bracket|Hinge|Gear|Valve|Spring"),
        "count": count,
        "defects": d.whole(count * 0.02, 0.7),
        "downtime_min": d.whole(30, 0.9) * d.flag(0.6),
    }


def suppliers(d: Dice, i: int) -> Row:
    name = pairing(
        i, "Acorn|Baxter|Crown|Denby|Eagle|Finch|Garnet|Hale|Ivory|Jasper", "Ltd|Co|Group"
    )
    return {
        "supplier_id": i + 1,
        "supplier_name": " ".join(name),
        "country": d.pick("Poland|China|Spain|Mexico|Turkey"),
        "rating": round(d.uniform(2, 5), 2),
        "preferred": d.yes_no(0.35),
    }


def buyers(d: Dice, i: int) -> Row:
    return {
        "buyer_id": 101 + i,
        "buyer_name": person(160 + i),
        "division": d.pick("Manufacturing|Logistics|Retail|Head Office"),
        "approval_limit": d.whole(200, 0.7) * 100,
    }


def purchase_orders(d: Dice, i: int) -> Row:
    return {
        "po_number": f"PO-{9001 + i}",
        "order_date": d.day("2023-01-01", 731),
        "supplier_id": 1 + d.rank(30),
        "buyer_id": 101 + d.rank(30),
        "category": d.pick("Packaging|Tools|Furniture|Chemicals|Uniforms"),
        "quantity": 1 + d.whole(40, 1),
        "amount": d.amount(2600, 0.9),
        "status": d.pick("Received|Open|Cancelled"),
    }


BUSINESS_DATASETS: dict[str, dict[Callable[[Dice, int], Row], int]] = {
    "invoices": {invoices: 260},
    "restaurant": {restaurant: 580},
    "campaigns": {campaigns: 40},
    "web_analytics": {web_analytics: 484},
    "subscriptions": {subscriptions: 180},
    "staff_leave": {staff_leave: 220},
    "expense_claims": {expense_claims: 340},
    "hotel_bookings": {hotel_bookings: 450},
    "insurance_claims": {insurance_claims: 380},
    "shipments": {shipments: 310},
    "donations": {donations: 420},
    "pipeline": {pipeline: 120},
    "factory_output": {factory_output: 273},
    "purchasing": {purchase_orders: 500, suppliers: 30, buyers: 30},
}
