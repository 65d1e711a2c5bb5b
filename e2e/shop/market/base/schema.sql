CREATE ROLE shop LOGIN;
CREATE TABLE stock (item text PRIMARY KEY, amount int NOT NULL);
INSERT INTO stock VALUES ('tea', 12);
GRANT SELECT ON stock TO shop;
