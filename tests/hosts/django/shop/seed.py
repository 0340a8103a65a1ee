from django.contrib.auth.models import User

from .models import Customer, Invoice, Tag

CUSTOMERS = [
    ("Alder Timber", "Bath"),
    ("Harbour Mills", "Hull"),
    ("Harbour Mills", "Leeds"),
    ("Harbour Mills North", "York"),
    ("Juniper Glass", "Derby"),
]


def seed():
    User.objects.create_superuser("ada")
    for name, city in CUSTOMERS:
        Customer.objects.create(name=name, city=city, credit_limit=1000)
    for name in ["Export", "Fragile", "Urgent"]:
        Tag.objects.create(name=name)
    Invoice.objects.create(number="INV-1", customer_id=1, due="2030-01-15", weight="1.5")
